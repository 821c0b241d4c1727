package dev.ninegrid.nav;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static dev.ninegrid.nav.testing.MeshFixture.field;
import static dev.ninegrid.nav.testing.MeshFixture.obstacle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.placement.TeleportResolver;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NavMeshObstaclesTest {
    private static final MeshFixture TWO_ROOMS = field(20, box(10, 0, 11, 9), box(10, 11, 11, 20));
    private static final Bounds DOOR = obstacle(10, 9, 11, 11);

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void aDoorThatFillsItsGapSealsTheRoomUntilItIsRemoved(int radius) {
        NavMesh open = TWO_ROOMS.bake(radius);
        NavMesh closed = open.with(DOOR);
        var finder = new PathFinder(open);

        Route route = finder.find(closed, at(2, 10), at(15, 10));

        assertEquals(new Route(List.of(at(radius == 0 ? 10 : 9.694, 10)), true), route);
        assertFalse(closed.canReach(at(2, 10), at(15, 10)));
        assertFalse(closed.isClear(at(2, 9), at(15, 9)));
        assertTrue(open.canReach(at(2, 10), at(15, 10)));
        assertEquals(new Route(List.of(at(15, 10)), false), finder.find(closed.without(DOOR), at(2, 10), at(15, 10)));
    }

    @Test
    void noPathPassesBetweenThingsThatTouchAtACorner() {
        NavMesh mesh = field(10, box(0, 0, 5, 5)).bake(0).with(obstacle(5, 5, 10, 10));

        assertTrue(new PathFinder(mesh).find(at(8, 2), at(2, 8)).partial());
        assertTrue(mesh.isCut(at(8, 2), List.of(at(2, 8))));
        assertTrue(mesh.isCut(at(8, 2), List.of(at(5, 5), at(2, 6))));
        assertFalse(mesh.contains(at(5, 5)));
    }

    @Test
    void theRadiusDecidesWhichGapsBetweenBoxesAUnitFitsThrough() {
        List<Bounds> fence = List.of(obstacle(5, 0, 6, 4), obstacle(5, 5, 6, 10));

        assertTrue(field(10).bake(400).withObstacles(fence).canReach(at(2, 2), at(8, 8)));
        assertFalse(field(10).bake(500).withObstacles(fence).canReach(at(2, 2), at(8, 8)));
    }

    @Test
    void floorBesideAWallIsOpenAndCanBeTouchedFromItsOwnSide() {
        NavMesh closed = TWO_ROOMS.bake(300).with(DOOR);

        for (Position floor : List.of(at(9.9, 3), at(9.9, 10), at(0.001, 0.001), at(5, 5))) {
            assertTrue(closed.isOpenFloor(floor), floor.toString());
            assertTrue(closed.canTouch(at(2, 2), floor), floor.toString());
            assertFalse(closed.canTouch(at(15, 2), floor), floor.toString());
        }
        for (Position solid : List.of(at(10.1, 3), at(10.1, 10), at(10.5, 9), at(-0.1, 3))) {
            assertFalse(closed.isOpenFloor(solid), solid.toString());
            assertFalse(closed.canTouch(at(2, 2), solid), solid.toString());
        }
    }

    @Test
    void thousandsOfBoxesOnOneSpotActAsOneUntilTheLastIsRemoved() {
        Bounds crate = obstacle(4, 4, 6, 6);
        NavMesh one = field(10).bake(300).with(crate);
        NavMesh pile = one.withObstacles(Collections.nCopies(3_000, crate));
        var finder = new PathFinder(one);

        assertEquals(Collections.nCopies(3_000, crate), pile.obstacles());
        assertEquals(finder.find(at(1, 1), at(9, 9)), finder.find(pile, at(1, 1), at(9, 9)));
        assertFalse(pile.withObstacles(List.of(crate)).contains(at(5, 5)));
        assertTrue(pile.withObstacles(List.of(crate)).without(crate).contains(at(5, 5)));
    }

    @Test
    void aRingOfPiledBoxesSealsItsInsideUntilOneSideIsRemoved() {
        var ring = new ArrayList<Bounds>();
        for (int i = 0; i < 50; i++) {
            double far = 15 + i / 100.0;
            ring.addAll(List.of(obstacle(5, 5, far, 6), obstacle(5, 5, 6, far), obstacle(14, 5, 15, far)));
        }
        NavMesh open = field(20).bake(300).withObstacles(ring);
        var finder = new PathFinder(open);

        assertTrue(open.canReach(at(1, 1), at(10, 10)));
        assertFalse(finder.find(at(1, 1), at(10, 10)).partial());
        assertFalse(open.with(obstacle(5, 14, 15, 15)).canReach(at(1, 1), at(10, 10)));
    }

    @Test
    void aClickOnABoxLeadsToTheSideThatFacesTheUnit() {
        var finder = new PathFinder(field(10).bake(0).with(obstacle(4, 4, 6, 6)));

        assertEquals(new Route(List.of(at(6, 5)), true), finder.find(at(9, 5), at(5, 5)));
        assertEquals(new Route(List.of(at(5, 4)), true), finder.find(at(5, 1), at(5, 5)));
    }

    @Test
    void aClientWithNoIndexAndFewerBoxesPassesABoxOnTheSameSideAsTheServer() {
        Bounds ahead = obstacle(9, 9, 11, 11);
        NavMesh server = field(40, box(30, 5, 32, 7))
                .bake(300)
                .with(obstacle(30, 30, 32, 32))
                .with(ahead);
        NavMesh client = field(40, box(30, 5, 32, 7)).bake(300).with(ahead);
        assertTrue(server.indexForObstacles());

        for (Position from : List.of(at(5, 10), at(15, 10), at(10, 5), at(10, 15), at(5, 5), at(5, 15))) {
            var to = new Position(20_000 - from.x(), 20_000 - from.y());
            assertEquals(new PathFinder(server).find(from, to), new PathFinder(client).find(from, to));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void aUnitSlidesAlongAFenceOfManyBoxesAndRoundItsEnd(int radius) {
        var fence = new ArrayList<Bounds>();
        for (int x = 2; x < 8; x++) {
            fence.add(obstacle(x, 5, x + 1, 6));
        }
        MeshFixture sketch = field(20);

        List<Position> path = sketch.bake(radius).withObstacles(fence).slide(at(2, 3), 45, 12_000);

        assertEquals(sketch.withWalls(fence).bake(radius).slide(at(2, 3), 45, 12_000), path);
    }

    @Test
    void aUnitThatIsSteeredAtAClosedDoorStopsThere() {
        NavMesh closed = TWO_ROOMS.bake(300).with(DOOR);

        assertEquals(List.of(at(9.694, 10)), closed.slide(at(5, 10), 0, 8_000));
        assertEquals(List.of(), closed.slide(at(9.694, 10), 0, 8_000));
    }

    @Test
    void aUnitUnderABoxIsMovedOutOnItsOwnSideOfTheWall() {
        NavMesh mesh = field(20, box(10, 0, 10.1, 18)).bake(0).with(obstacle(7, 2, 10.5, 8));

        assertTrue(mesh.isBlocked(at(9.9, 4)));
        assertEquals(at(9.9, 2), mesh.nearestOpen(at(9.9, 4)));
        assertFalse(mesh.isBlocked(at(7.001, 4)));
    }

    @Test
    void aUnitWhoseWholeRoomIsCoveredIsMovedToAnother() {
        NavMesh mesh = field(10, box(3, 0, 4, 10)).bake(0).with(obstacle(0, 0, 3, 10));

        assertEquals(at(4, 5), mesh.nearestOpen(at(1, 5)));
        assertEquals(
                new Route(List.of(), true), new PathFinder(mesh.with(obstacle(3, 0, 10, 10))).find(at(1, 5), at(6, 6)));
    }

    @Test
    void aTeleportIntoAClosedDoorLandsOnTheSideThatItCameFrom() {
        NavMesh open = TWO_ROOMS.bake(300);
        var teleports = new TeleportResolver(open, List.of(), List.of());

        assertEquals(at(9.694, 10), teleports.resolveFrom(open.with(DOOR), at(2, 10), at(10.9, 10)));
        assertEquals(at(11.306, 10), teleports.resolveFrom(open.with(DOOR), at(2, 10), at(11.1, 10)));
        assertEquals(at(11.306, 10), teleports.resolve(open.with(DOOR), at(10.9, 10)));
    }

    @Test
    void thousandsOfChangesLeaveNothingBehind() {
        var random = new Random(1);
        NavMesh bare = TWO_ROOMS.bake(300);
        var boxes = new ArrayList<>(List.of(DOOR, DOOR));
        while (boxes.size() < 2_000) {
            boxes.add(TWO_ROOMS.randomObstacle(random, 250));
        }
        NavMesh mesh = bare.withObstacles(boxes);
        Collections.shuffle(boxes, random);
        for (Bounds box : boxes) {
            mesh = mesh.without(box);
        }

        assertEquals(List.of(), mesh.obstacles());
        assertEquals(List.of(), mesh.obstaclesAlong(at(0, 0), at(20, 20)));
        assertEquals(bare.slide(at(2, 2), 30, 20_000), mesh.slide(at(2, 2), 30, 20_000));
        assertEquals(new PathFinder(bare).find(at(2, 2), at(18, 2)), new PathFinder(mesh).find(at(2, 2), at(18, 2)));
    }

    @Test
    void mistakesAreRefusedWithTheirRemedy() {
        NavMesh mesh = field(10).bake(0);

        assertRefused("from 0.01 to 1024", () -> mesh.with(obstacle(1, 1, 1, 2)));
        assertRefused("from 0.01 to 1024", () -> mesh.with(obstacle(1, 1, 2_000, 2)));
        assertRefused("same bounds", () -> mesh.without(DOOR));
        assertRefused(
                "for each baked mesh", () -> new PathFinder(mesh).find(field(10).bake(0), at(1, 1), at(2, 2)));
    }

    private static void assertRefused(String remedy, Runnable call) {
        String message = assertThrows(IllegalArgumentException.class, call::run).getMessage();
        assertTrue(message.contains(remedy), message);
    }
}
