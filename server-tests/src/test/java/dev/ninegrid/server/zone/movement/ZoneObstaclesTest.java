package dev.ninegrid.server.zone.movement;

import static dev.ninegrid.server.testing.DoorGame.DOORWAY;
import static dev.ninegrid.server.testing.DoorGame.OPEN;
import static dev.ninegrid.server.testing.DoorGame.SECRET;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.DoorGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ZoneObstaclesTest {
    private static final Point WEST = new Point(10, 20);
    private static final Point EAST = new Point(30, 20);
    private static final Map<String, Point> SIZES =
            Map.of("door", new Point(1, 2), "crate", new Point(1, 1), "house", new Point(6, 4));

    private final List<Point> arrivals = new ArrayList<>();
    private final Game arrivalLog = rules -> rules.on(
            Event.UnitArrived.class, arrived -> arrivals.add(arrived.unit().position()));

    @TempDir
    Path folder;

    private TestWorld world;
    private Zone zone;

    @BeforeEach
    void start() {
        world = TestWorld.start(DoorGame.writeIn(folder), new DoorGame(), arrivalLog);
        zone = world.zone("yard");
    }

    private void reloadWith(String before, String after) {
        TwoMapGame.write(folder.resolve("game.json"), DoorGame.DATA.replace(before, after));
        world.reload(new DoorGame());
    }

    private void finishWalk(Unit unit) {
        world.advanceUntil(() -> {
            assertClearOfWalls(unit);
            return !unit.isMoving();
        });
    }

    /** Measures the distance itself, so that it does not rely on the navmesh. */
    private void assertClearOfWalls(Unit unit) {
        if (SIZES.containsKey(unit.kind())) {
            return;
        }
        double radius = Map.of("mouse", 0.1, "ogre", 1.2).getOrDefault(unit.kind(), 0.3);
        double least = Math.min(
                distance(unit, new Point(20.5, 9.5), new Point(1, 19)),
                distance(unit, new Point(20.5, 30.5), new Point(1, 19)));
        for (Unit other : zone.units()) {
            if (SIZES.containsKey(other.kind()) && !(other.kind().equals("door") && other.get(OPEN))) {
                least = Math.min(least, distance(unit, other.position(), SIZES.get(other.kind())));
            }
        }
        assertTrue(
                least > radius - 0.01,
                unit + " at " + unit.position() + " is " + least + " from a wall in frame " + zone.frame());
    }

    private static double distance(Unit unit, Point centre, Point size) {
        return Math.hypot(
                Math.max(0, Math.abs(unit.position().x() - centre.x()) - size.x() / 2),
                Math.max(0, Math.abs(unit.position().y() - centre.y()) - size.y() / 2));
    }

    @Test
    void closedDoorStopsClicksSteeringPushesAndTeleports() {
        TestPlayer ada = world.join("Ada");
        Unit unit = ada.player();
        zone.spawn("door", DOORWAY);

        ada.walkTo(EAST);
        assertTrue(unit.position().x() < 20);

        unit.teleport(new Point(18, 20));
        ada.steer(0);
        world.advance(ofSeconds(2));
        assertEquals(19.7, unit.position().x(), 0.02);

        unit.push(WEST, 5);
        world.advance(ofSeconds(1));
        assertEquals(19.7, unit.position().x(), 0.02);

        unit.teleport(new Point(20.9, 20));
        assertEquals(19.7, unit.position().x(), 0.02);
    }

    @Test
    void queriesSeeAChangeAtOnce() {
        Unit rat = zone.spawn("rat", WEST);
        Unit door = zone.spawn("door", DOORWAY);
        assertFalse(zone.isOpen(DOORWAY) || rat.canReach(EAST) || rat.canReach(new Point(21.05, 20)));
        assertTrue(zone.isOpen(new Point(19.95, 20)) && rat.canReach(new Point(19.95, 20)));
        assertFalse(zone.isOpen(new Point(20.05, 5)) || zone.isOpen(new Point(-1, 5)));

        door.set(OPEN, true);
        assertTrue(zone.isOpen(DOORWAY) && rat.canReach(EAST));

        door.set(OPEN, false);
        door.teleport(new Point(5, 5));
        assertTrue(rat.canReach(EAST));
        assertFalse(zone.isOpen(new Point(5, 5)));

        door.remove();
        assertTrue(zone.isOpen(new Point(5, 5)));
    }

    @Test
    void refusedBuildingLeavesNoWallAndMovesNobody() {
        TestPlayer ada = world.join("Ada");
        Unit rat = zone.spawn("rat", new Point(18, 20));

        assertThrows(Refusal.class, () -> ada.act("build", new Point(19, 20)));

        assertEquals(new Point(18, 20), rat.position());
        ada.walkTo(EAST);
        assertEquals(EAST, ada.player().position());
    }

    @Test
    void cutWalkGoesAroundWithoutStoppingAndArrivesOnce() {
        TestPlayer ada = world.join("Ada");
        Unit rat = zone.spawn("rat", new Point(2, 10));
        rat.walkTo(new Point(18, 10));
        world.advance(ofSeconds(1));

        Point before = rat.position();
        ada.act("build", new Point(12, 10));

        assertEquals(0.2, rat.position().distanceTo(before), 0.01);
        finishWalk(rat);
        assertEquals(List.of(new Point(18, 10)), arrivals);
    }

    @Test
    void doorThatClosesAndOpensAgainDuringAWalkOnlyDelaysIt() {
        TestPlayer ada = world.join("Ada");
        Unit door = zone.spawn("door", DOORWAY);
        door.set(OPEN, true);
        ada.click(EAST);
        world.advance(ofMillis(400));
        door.set(OPEN, false);
        world.advance(ofMillis(400));
        door.set(OPEN, true);

        finishWalk(ada.player());

        assertEquals(List.of(EAST), arrivals);
    }

    @Test
    void coveredUnitsAreMovedOutOnTheirOwnSideOfTheWall() {
        Unit frozen = zone.spawn("rat", new Point(19.6, 10));
        frozen.setFrozen(true);
        Unit walker = zone.spawn("rat", new Point(17, 9));
        walker.walkTo(new Point(17, 30));

        zone.spawn("house", new Point(17.5, 10));
        world.advance(ofMillis(40));

        assertClearOfWalls(frozen);
        assertTrue(frozen.position().x() < 20);
        finishWalk(walker);
        assertEquals(new Point(17, 30), walker.position());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void buildingOnAPlayerDoesNotMoveThemThroughAClosedDoor(boolean loggedOut) {
        zone.spawn("door", DoorGame.DOORWAY);
        TestPlayer ada = world.join("Ada");
        ada.walkTo(new Point(19.69, 20));
        if (loggedOut) {
            ada.leave();
        }

        zone.spawn("house", new Point(17, 20));
        world.advance(ofMillis(80));

        Unit moved = (loggedOut ? world.join("Ada") : ada).player();
        assertClearOfWalls(moved);
        assertFalse(moved.canReach(EAST), moved.position().toString());
    }

    @Test
    void boxedInUnitLeavesAcrossTheNewestObstacles() {
        zone.spawn("door", DoorGame.DOORWAY);
        Unit rat = zone.spawn("rat", new Point(19.69, 20));
        for (Point place : List.of(new Point(17, 17.5), new Point(17, 22.5), new Point(16, 20))) {
            world.advance(ofMillis(40));
            zone.spawn("house", place);
        }

        zone.spawn("crate", new Point(19.5, 20));
        world.advance(ofMillis(80));

        assertClearOfWalls(rat);
        assertTrue(rat.position().x() < 20, rat.position().toString());
    }

    @Test
    void obstaclesStandExactlyWhereTheyArePut() {
        List<Point> places = List.of(new Point(19.9, 5), new Point(19.9, 5.5), new Point(20.5, 8));
        List<Unit> crates =
                places.stream().map(place -> zone.spawn("crate", place)).toList();

        world.advance(ofSeconds(1));

        assertEquals(places, crates.stream().map(Unit::position).toList());
    }

    @Test
    void movingObstacleTakesItsWallAlongAndShovesOthersAside() {
        Unit crate = zone.spawn("crate", new Point(5, 10));
        Unit rat = zone.spawn("rat", new Point(8, 10.1));
        crate.walkTo(new Point(12, 10));

        world.advanceUntil(() -> {
            assertClearOfWalls(rat);
            return !crate.isMoving();
        });

        assertEquals(new Point(12, 10), crate.position());
        assertTrue(zone.isOpen(new Point(5, 10)));
        assertFalse(zone.isOpen(new Point(12, 10)));
    }

    @Test
    void hiddenObstacleBlocksOnlyOnceItIsRevealed() {
        Unit trap = zone.spawn("crate", WEST);
        trap.set(SECRET, true);
        assertTrue(zone.isOpen(WEST));

        trap.set(SECRET, false);
        assertFalse(zone.isOpen(WEST));
    }

    @Test
    void radiusDecidesWhichGapsAUnitFits() {
        Unit ogre = zone.spawn("ogre", new Point(19.9, 10));
        Unit rat = zone.spawn("rat", WEST);
        Unit mouse = zone.spawn("mouse", WEST);
        assertClearOfWalls(ogre);
        assertFalse(ogre.canReach(EAST));
        assertTrue(rat.canReach(EAST));

        zone.spawn("crate", DOORWAY);
        assertFalse(rat.canReach(EAST));
        mouse.walkTo(EAST);
        finishWalk(mouse);
        assertEquals(EAST, mouse.position());
    }

    @Test
    void reloadResizesObstaclesAndBodies() {
        Unit rat = zone.spawn("rat", new Point(19.6, 5));
        Unit bystander = zone.spawn("mouse", new Point(11, 20));
        zone.spawn("crate", WEST);

        reloadWith("\"rat\": {}", "\"rat\": {\"radius\": 2}");
        world.advance(ofMillis(40));
        assertEquals(18, rat.position().x(), 0.02);

        reloadWith("[1, 1]", "[3, 3]");
        world.advance(ofMillis(40));
        assertEquals(11.6, bystander.position().x(), 0.02);

        reloadWith("\"blocks\": [1, 1],", "");
        assertTrue(zone.isOpen(WEST));
    }

    @Test
    void doorsOfTheMapKeepTheirPlaceAndStateAcrossAnEditAndARestart() {
        String[] doors = {TwoMapGame.unit(7, "door", 20.5, 20), TwoMapGame.unit(8, "door", 20.5, 5, "open", "true")};
        DoorGame.writeIn(folder, doors);
        world.reload(new DoorGame());
        assertEquals(List.of(), world.warnings());
        assertFalse(zone.isOpen(DOORWAY));
        zone.spawn("door", new Point(19.9, 30));

        world.restart();
        zone = world.zone("yard");
        assertFalse(zone.isOpen(DOORWAY) || zone.isOpen(new Point(19.5, 30)));
        assertEquals(new Point(19.9, 30), zone.near(new Point(19, 30), 2).get(0).position());
        zone.near(DOORWAY, 1).get(0).set(OPEN, true);

        world.restart();
        assertTrue(world.zone("yard").isOpen(DOORWAY));
    }

    @Test
    void playerWhoReturnsToABuiltOverPlaceStandsBesideIt() {
        world.join("Ada").leave();
        zone.spawn("house", WEST);

        assertClearOfWalls(world.join("Ada").player());
    }

    @Test
    void rangeIsMeasuredToTheEdgeOfTheBox() {
        TestPlayer ada = world.join("Ada");
        Unit house = zone.spawn("house", new Point(15.5, 20));
        assertThrows(Refusal.class, () -> ada.act("toggle", house));

        ada.walkTo(new Point(11, 20));
        ada.act("toggle", house);

        assertTrue(house.get(OPEN));
    }

    @Test
    void speedIsTheKindsUntilTheUnitHasItsOwn() {
        Unit crate = zone.spawn("crate", WEST);
        assertEquals(2, crate.speed());

        crate.setSpeed(3.5);
        crate.setFrozen(true);
        assertEquals(3.5, crate.speed());
    }

    @Test
    void spawningStopsAtTheLimit() {
        for (int index = 0; index < ZoneObstacles.MAX_OBSTACLES; index++) {
            int row = index / 100;
            zone.spawn("crate", new Point(index % 100 * 0.4, row * 0.4));
        }

        assertTrue(assertThrows(IllegalStateException.class, () -> zone.spawn("crate", WEST))
                .getMessage()
                .contains("10000 obstacles"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void noUnitIsEverInsideAWallWhileObstaclesComeAndGo(int seed) {
        var random = new SplittableRandom(seed);
        TestPlayer ada = world.join("Ada");
        var walkers = new ArrayList<Unit>(List.of(ada.player()));
        for (String kind : List.of("rat", "rat", "rat", "rat", "rat", "mouse", "mouse", "ogre")) {
            walkers.add(zone.spawn(kind, anywhere(random)));
        }
        var obstacles = new ArrayList<Unit>(List.of(zone.spawn("door", DOORWAY)));
        for (int frame = 0; frame < 600; frame++) {
            Unit walker = walkers.get(random.nextInt(walkers.size()));
            Unit obstacle = obstacles.get(random.nextInt(obstacles.size()));
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> walker.walkTo(anywhere(random));
                case 3 -> walker.push(anywhere(random), 6);
                case 4 -> walker.teleport(obstacle.position());
                case 5 -> ada.steer(random.nextInt(360));
                case 6 -> ada.click(anywhere(random));
                case 7 -> obstacle.set(OPEN, !obstacle.get(OPEN));
                case 8 -> obstacle.teleport(walker.position());
                case 9 -> obstacle.walkTo(walker.position());
                default ->
                    obstacles.add(zone.spawn(
                            List.of("door", "crate", "crate", "house").get(random.nextInt(4)), anywhere(random)));
            }
            if (obstacles.size() > 25) {
                obstacles.remove(random.nextInt(obstacles.size())).remove();
            }
            world.advance(ofMillis(40));
            walkers.forEach(this::assertClearOfWalls);
        }

        obstacles.forEach(Unit::remove);
        Unit rat = zone.spawn("rat", WEST);
        rat.walkTo(EAST);
        world.advance(ofSeconds(5));
        assertEquals(EAST, rat.position());
    }

    private static Point anywhere(SplittableRandom random) {
        return new Point(random.nextDouble(8, 32), random.nextDouble(8, 32));
    }
}
