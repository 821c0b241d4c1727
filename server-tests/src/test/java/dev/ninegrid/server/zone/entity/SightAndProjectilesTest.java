package dev.ninegrid.server.zone.entity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.ArcheryGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SightAndProjectilesTest {
    private static final Attribute<Boolean> OPEN = Attribute.flag("open");

    @TempDir
    Path folder;

    private final List<Event.Hit> hits = new ArrayList<>();
    private final List<Unit> arrived = new ArrayList<>();
    private Consumer<Event.Hit> onHit = hit -> {};
    private final Game game = rules -> {
        rules.declare(OPEN);
        ArcheryGame.ACTIONS.forEach(name -> rules.action(name, action -> {}));
        rules.command("misfire", "", (player, typed) -> {
            player.zone().launch("arrow", player, new Point(30, 20), 20);
            throw new Refusal("The string breaks.");
        });
        rules.on(Event.Hit.class, hit -> {
            hits.add(hit);
            onHit.accept(hit);
        });
        rules.on(Event.UnitArrived.class, event -> arrived.add(event.unit()));
    };
    private TestWorld world;
    private Zone zone;

    @BeforeEach
    void start() {
        world = TestWorld.start(ArcheryGame.writeIn(folder), game);
        zone = world.zone("field");
    }

    private Unit spawn(String kind, double x, double y) {
        return zone.spawn(kind, new Point(x, y));
    }

    private Unit shootEast(String kind, Unit shooter, double range) {
        Unit projectile = zone.launch(kind, shooter, shooter.position().plus(1, 0), range);
        world.advanceUntil(() -> !projectile.exists());
        return projectile;
    }

    private List<Optional<Unit>> targets() {
        return hits.stream().map(Event.Hit::target).toList();
    }

    private static void assertAt(double x, double y, Point point) {
        assertEquals(0, point.distanceTo(new Point(x, y)), 0.035, point.toString());
    }

    @Test
    void sightIsStoppedByTrueWallsAndClosedDoorsOnly() {
        assertFalse(zone.canSee(new Point(19, 5), new Point(22, 5)));
        assertTrue(zone.canSee(new Point(19, 10.01), new Point(22, 10.01)), "nearer to the wall than a unit may be");
        assertTrue(zone.canSee(new Point(8, 35), new Point(16, 35)), "across the pond");

        Unit west = spawn("wolf", 5, 20);
        Unit east = spawn("wolf", 15, 20);
        spawn("hedge", 8, 20);
        assertTrue(zone.canSee(west, east));
        Unit door = spawn("door", 10, 20);
        assertFalse(zone.canSee(west, east));
        assertTrue(zone.canSee(west, door));
        assertFalse(zone.canSee(new Point(-1e9, -1e9), new Point(1e9, 1e9)));
        door.set(OPEN, true);
        assertTrue(zone.canSee(west, east));
    }

    @Test
    void onlyAnActionThatNeedsSightIsRefusedThroughAWall() {
        TestPlayer ada = world.join("Ada", "field", new Point(19.5, 5));
        Unit wolf = spawn("wolf", 21.5, 5);

        assertEquals(
                "strike needs a line of sight, and a wall is in the way.",
                assertThrows(Refusal.class, () -> ada.act("strike", wolf)).getMessage());
        assertThrows(Refusal.class, () -> ada.act("blink", wolf.position()));
        ada.act("curse", wolf);
        ada.act("blink", new Point(19.9, 8));
    }

    @Test
    void rangeIsMeasuredToTheEdgeOfABoxOrABody() {
        TestPlayer ada = world.join("Ada", "field", new Point(5, 20));

        ada.act("strike", spawn("door", 5, 24.9));
        ada.act("strike", spawn("ogre", 9.4, 20));
        assertThrows(Refusal.class, () -> ada.act("strike", spawn("wolf", 5, 16.9)));
        assertThrows(Refusal.class, () -> ada.act("curse", zone.launch("dart", ada.player(), new Point(0, 0), 5)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dart", "arrow", "bolt", "bullet"})
    void projectileOfAnySpeedHitsTheFirstUnitOrWall(String kind) {
        Unit archer = spawn("wolf", 22, 5);
        spawn("wolf", 21.7, 5);
        Unit near = spawn("wolf", 26, 5);
        spawn("wolf", 27, 5);
        Unit projectile = shootEast(kind, archer, 1_000);

        Unit sniper = spawn("wolf", 22, 8);
        spawn("wolf", 30.31, 8);
        shootEast(kind, sniper, 15);
        shootEast(kind, spawn("wolf", 5, 35), 100);

        assertEquals(List.of(Optional.of(near), Optional.empty(), Optional.empty()), targets());
        assertEquals(projectile, hits.get(0).projectile());
        assertEquals(Optional.of(archer), hits.get(0).shooter());
        assertAt(25.5, 5, hits.get(0).point());
        assertAt(30, 8, hits.get(1).point());
        assertAt(40, 35, hits.get(2).point());
    }

    @Test
    void projectileThatHitsNothingArrivesAndIsRemoved() {
        Unit archer = spawn("wolf", 5, 20);
        spawn("wolf", 5, 27.6);
        Unit arrow = zone.launch("arrow", archer, archer.position(), 7);
        arrow.walkTo(new Point(0, 0));
        arrow.push(new Point(0, 0), 3);
        arrow.teleport(new Point(1, 1));
        arrow.stop();

        world.advance(FrameRate.PERIOD.multipliedBy(8));
        assertTrue(arrow.isProjectile() && zone.near(arrow.position(), 2).contains(arrow));
        world.advance(FrameRate.PERIOD);

        assertFalse(arrow.exists());
        assertAt(5, 27, arrow.position());
        assertEquals(List.of(arrow), arrived);
        assertEquals(List.of(), hits);
    }

    @Test
    void obstacleIsHitOnItsBoxWhileItBlocks() {
        Unit archer = spawn("wolf", 5, 21.5);
        spawn("hedge", 8, 20);
        Unit door = spawn("door", 12, 20);
        spawn("gem", 14, 21.5);
        Unit wolf = spawn("wolf", 16, 21.5);

        shootEast("arrow", archer, 20);
        shootEast("silver", archer, 20);
        door.set(OPEN, true);
        shootEast("silver", archer, 20);

        assertEquals(List.of(Optional.of(door), Optional.empty(), Optional.of(wolf)), targets());
        assertAt(11.5, 21.5, hits.get(0).point());
    }

    @Test
    void seeThroughObstacleIsHitOnlyByAProjectileThatNamesIt() {
        Unit archer = spawn("wolf", 5, 25);
        Unit hedge = spawn("hedge", 10, 25);

        shootEast("arrow", archer, 10);
        assertEquals(List.of(), targets());

        shootEast("axe", archer, 10);
        assertEquals(List.of(Optional.of(hedge)), targets());
    }

    @Test
    void doorThatClosesBehindAProjectileDoesNotStopItAndOneThatClosesOnItDoes() {
        Unit archer = spawn("wolf", 5, 20);
        Unit arrow = zone.launch("arrow", archer, new Point(30, 20), 30);
        world.advanceUntil(() -> arrow.position().x() > 10);
        spawn("door", 8, 20);
        world.advanceUntil(() -> arrow.position().x() > 15);
        Point covered = arrow.position();
        Unit door = zone.spawn("door", covered);
        world.advance(FrameRate.PERIOD);

        assertEquals(List.of(Optional.of(door)), targets());
        assertAt(covered.x(), 20, hits.get(0).point());
    }

    @Test
    void projectilePassesThroughUnitsButNotWalls() {
        onHit = Event.Hit::passThrough;
        Unit first = spawn("wolf", 10, 5);
        Unit second = spawn("wolf", 10, 5);

        shootEast("bolt", spawn("wolf", 5, 5), 30);

        assertEquals(List.of(Optional.of(first), Optional.of(second), Optional.empty()), targets());
    }

    @Test
    void secondArrowFliesOnWhenTheFirstHasRemovedTheirTarget() {
        onHit = hit -> hit.target().orElseThrow().remove();
        Unit archer = spawn("wolf", 5, 20);
        Unit first = spawn("wolf", 10, 20);
        Unit second = spawn("wolf", 15, 20);

        zone.launch("arrow", archer, first.position(), 20);
        archer.remove();
        shootEast("arrow", archer, 20);

        assertEquals(List.of(Optional.of(first), Optional.of(second)), targets());
        assertEquals(Optional.empty(), hits.get(0).shooter());
    }

    @Test
    void failedHandlerUndoesItsLaunchAndItsPassingThrough() {
        TestPlayer ada = world.join("Ada");
        Unit wolf = spawn("wolf", 10, 20);
        assertThrows(Refusal.class, () -> ada.command("misfire", ""));
        world.advance(Duration.ofSeconds(1));
        assertEquals(List.of(), hits);

        onHit = hit -> {
            hit.passThrough();
            throw new IllegalStateException();
        };
        assertThrows(AssertionError.class, () -> shootEast("arrow", ada.player(), 20));
        assertEquals(List.of(ada.player(), wolf), zone.units());
    }

    @Test
    void flightSurvivesAReloadAndMeetsTheNewMapsWalls() {
        Unit dart = zone.launch("dart", spawn("wolf", 5, 35), new Point(30, 35), 30);
        world.advanceUntil(() -> dart.position().x() > 12);
        TwoMapGame.write(
                folder.resolve("maps/field.tmx"), ArcheryGame.map("<object x='180' y='340' width='5' height='20'/>"));
        TwoMapGame.write(folder.resolve("game.json"), ArcheryGame.DATA.replace("\"speed\": 4", "\"name\": \"Dart\""));

        world.reload(game);
        world.advanceUntil(() -> !dart.exists());

        assertAt(18, 35, hits.get(0).point());
    }

    @Test
    void zoneHoldsTenThousandProjectilesWhichDoNotHitEachOther() {
        Unit archer = spawn("wolf", 5, 20);
        for (int count = 0; count < 10_000; count++) {
            zone.launch("arrow", archer, new Point(9, 20), 2);
        }
        assertThrows(IllegalStateException.class, () -> zone.launch("arrow", archer, new Point(9, 20), 2));

        world.advance(Duration.ofMillis(200));

        assertEquals(10_000, arrived.size());
        assertTrue(zone.launch("arrow", archer, new Point(9, 20), 2).exists());
    }

    @Test
    void whatCannotFlyIsRefusedWithTheReason() {
        Unit archer = spawn("wolf", 5, 20);
        Point east = new Point(9, 20);

        for (String kind : List.of("player", "chest", "door", "gem", "spoon")) {
            var refusal = assertThrows(IllegalArgumentException.class, () -> zone.launch(kind, archer, east, 5));
            assertTrue(refusal.getMessage().contains("'" + kind + "'"), refusal.getMessage());
        }
        for (double range : new double[] {0, -1, 1_001, Double.NaN}) {
            assertThrows(IllegalArgumentException.class, () -> zone.launch("arrow", archer, east, range));
        }
        assertEquals(List.of(archer), zone.units());
    }

    /** The reference moves everything in steps of a hundredth of a tile, and looks for an overlap after each. */
    @Test
    void hitsAmongMovingUnitsEqualAPlainReference() {
        var random = new SplittableRandom(21);
        List<Unit> runners = Stream.generate(() -> zone.spawn(random.nextBoolean() ? "wolf" : "hare", anywhere(random)))
                .limit(12)
                .toList();
        int unitsHit = 0;
        for (int shot = 0; shot < 200; shot++) {
            runners.forEach(runner -> runner.walkTo(anywhere(random)));
            String kind = List.of("dart", "arrow", "bolt", "bullet").get(shot % 4);
            double speed =
                    Map.of("dart", 4, "arrow", 20, "bolt", 170, "bullet", 1_000).get(kind) / 25.0;
            Unit archer = zone.spawn("gem", anywhere(random));
            archer.remove();
            Point toward = anywhere(random);
            double range = random.nextDouble(1, Math.min(25, 30 * speed));
            hits.clear();
            Unit projectile = zone.launch(kind, archer, toward, range);
            var frames = new ArrayList<List<Point>>();
            frames.add(runners.stream().map(Unit::position).toList());
            while (projectile.exists()) {
                world.advance(FrameRate.PERIOD);
                frames.add(runners.stream().map(Unit::position).toList());
            }

            // Anything this much inside a limit must be hit, and nothing this much outside.
            var sure = new Reference(archer.position(), toward, range, speed, frames, -0.02).firstHit();
            var possible = new Reference(archer.position(), toward, range, speed, frames, 0.02).firstHit();
            double flown = projectile.position().distanceTo(archer.position());
            String what = "shot " + shot + " flew " + flown + ": " + possible + " to " + sure;
            assertTrue(flown >= possible.distance() - 0.04 && flown <= sure.distance() + 0.04, what);
            if (sure.target() == possible.target()) {
                int target = hits.isEmpty()
                        ? NOTHING
                        : hits.get(0).target().map(runners::indexOf).orElse(WALL);
                assertEquals(sure.target(), target, what);
                unitsHit += target >= 0 ? 1 : 0;
            }
        }
        assertTrue(unitsHit > 40, unitsHit + " units were hit");
    }

    private static final int WALL = -1;
    private static final int NOTHING = -2;

    private static Point anywhere(SplittableRandom random) {
        return new Point(random.nextInt(14_000, 28_000) / 1_000.0, random.nextInt(4_000, 16_000) / 1_000.0);
    }

    private record Expected(double distance, int target) {}

    private record Reference(
            Point from, Point toward, double range, double speed, List<List<Point>> frames, double margin) {
        Expected firstHit() {
            for (double flown = 0; flown <= range + margin; flown += Math.min(0.01, speed / 200)) {
                Point here = between(from, toward, flown / from.distanceTo(toward));
                Point next = between(from, toward, (flown + 0.001) / from.distanceTo(toward));
                if (isInWall(here)) {
                    return new Expected(flown, WALL);
                }
                for (int runner = 0; runner < frames.get(0).size(); runner++) {
                    double distance = here.distanceTo(positionOf(runner, flown));
                    boolean nears = next.distanceTo(positionOf(runner, flown + 0.001)) < distance;
                    if (distance <= 0.5 + margin && (nears || margin > 0)) {
                        return new Expected(flown, runner);
                    }
                }
            }
            return new Expected(range, NOTHING);
        }

        private boolean isInWall(Point point) {
            double x = point.x();
            double y = point.y();
            return (x > 20 - margin && x < 21 + margin && y < 10 + margin)
                    || (x > 30 - margin && from.y() + (y - from.y()) * (30 - from.x()) / (x - from.x()) < 10 + margin)
                    || Math.min(Math.min(x, y), 40 - Math.max(x, y)) < margin;
        }

        private Point positionOf(int runner, double flown) {
            int frame = Math.min((int) (flown / speed), frames.size() - 2);
            return between(frames.get(frame).get(runner), frames.get(frame + 1).get(runner), flown / speed - frame);
        }

        private static Point between(Point one, Point other, double share) {
            return one.plus((other.x() - one.x()) * share, (other.y() - one.y()) * share);
        }
    }
}
