package dev.ninegrid.nav;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static dev.ninegrid.nav.testing.MeshFixture.line;
import static dev.ninegrid.nav.testing.MeshFixture.polygon;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.nav.testing.RouteChecker;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Shape;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathFinderTest {
    private static Route find(MeshFixture sketch, int radius, Position from, Position to) {
        return new PathFinder(sketch.bake(radius)).find(from, to);
    }

    @Test
    void aBoundedSearchGivesUpOrFindsTheSamePath() {
        Shape wall = new Shape.Polyline(List.of(Position.ofTiles(10, 2), Position.ofTiles(10, 18)));
        NavMesh mesh = NavMesh.bake(new Bounds(0, 0, 20_000, 20_000), List.of(wall), 300);
        var finder = new PathFinder(mesh);
        Position from = Position.ofTiles(2, 9);
        Position to = Position.ofTiles(18, 9);
        Route shortest = finder.find(from, to);
        int needed = finder.unindexedNodes();

        assertNull(finder.findWithin(mesh, from, to, needed - 1));
        assertEquals(shortest, finder.findWithin(mesh, from, to, needed));
        assertNull(finder.findWithin(mesh.with(new Bounds(0, 0, 500, 500)), from, to, needed));
        assertNull(finder.findWithin(mesh, from, to, 0));
        assertEquals(shortest, finder.find(from, to));
    }

    private static Position end(Route route) {
        return route.corners().get(route.corners().size() - 1);
    }

    @Test
    void listsOnlyTheBendsAndTheGoal() {
        MeshFixture sketch = MeshFixture.field(10, box(4, 0, 5, 6), box(6, 0, 7, 6));

        assertEquals(new Route(List.of(at(4, 6), at(7, 6), at(9, 1)), false), find(sketch, 0, at(1, 1), at(9, 1)));
        assertEquals(new Route(List.of(), false), find(sketch, 0, at(1, 1), at(1, 1)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void clicksInsideASlantedObstacleSnapToPointsThatServeAsStartAndGoal(int radius) {
        MeshFixture sketch = MeshFixture.field(20, polygon(3.001, 4.007, 17.013, 6.5, 8.333, 16.777));
        var finder = new PathFinder(sketch.bake(radius));
        var random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Position click = at(random.nextDouble(7, 11), random.nextDouble(6, 12));
            Route route = finder.find(at(1, 1), click);
            Position snapped = end(route);

            assertTrue(route.partial());
            assertEquals(new Route(route.corners(), false), finder.find(at(1, 1), snapped));
            assertEquals(route.length(at(1, 1)), finder.find(snapped, at(1, 1)).length(snapped), 1e-6);
            assertEquals(new Route(List.of(), true), finder.find(snapped, click));
        }
    }

    @Test
    void aClickTooNearAWallStopsBesideItOneRadiusFromTheWall() {
        Route route = find(MeshFixture.field(10, box(5, 0, 6, 10)), 300, at(1, 1), at(4.9, 7));

        assertEquals(new Route(List.of(at(4.694, 7)), true), route);
    }

    @Test
    void aClickInASealedRoomGoesToTheNearestReachablePoint() {
        MeshFixture sketch = MeshFixture.field(12, line(4, 4, 8, 4, 8, 8, 4, 8, 4, 4));

        Route route = find(sketch, 300, at(1, 6), at(7, 6));

        assertTrue(route.partial());
        assertEquals(at(8.306, 6), end(route));
    }

    @Test
    void aClickOffTheMapGoesToItsEdge() {
        Route route = find(MeshFixture.field(10), 0, at(1, 1), new Position(Integer.MIN_VALUE, 5_000));

        assertEquals(new Route(List.of(at(0, 5)), true), route);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void goesRoundTwoSquaresThatShareACorner(int radius) {
        MeshFixture sketch = MeshFixture.field(10, box(3, 3, 5, 5), box(5, 5, 7, 7));

        Route route = find(sketch, radius, at(6, 4), at(4, 6));

        assertFalse(route.partial());
        assertTrue(route.length(at(6, 4)) >= 6_828, route.toString());
    }

    @Test
    void cannotSlipThroughASharedCornerByStoppingOnIt() {
        var finder = new PathFinder(MeshFixture.tiles(".#\n#.").bake(0));

        Position nearest = end(finder.find(at(0.5, 0.5), at(1, 1)));

        assertTrue(nearest.distanceTo(at(1, 1)) <= 2);
        assertTrue(finder.find(nearest, at(1.5, 1.5)).partial());
    }

    @Test
    void passesADoorOneTileWideWithoutTouchingIt() {
        MeshFixture sketch = MeshFixture.tiles("""
                .......
                .......
                ###.###
                .......
                """);

        Route route = find(sketch, 300, at(0.5, 1.5), at(0.5, 3.5));

        assertFalse(route.partial());
        assertTrue(new RouteChecker(sketch).clearance(at(0.5, 1.5), route) >= 300);
    }

    @Test
    void aUnitThatRoundsItsPositionAlongAWallKeepsItsWay() {
        NavMesh mesh = MeshFixture.field(20, polygon(3, 4, 17, 6.5, 8.3, 16.7)).bake(300);
        var finder = new PathFinder(mesh);
        Position goal = at(18, 7.5);
        List<Position> corners = finder.find(at(2, 4.6), goal).corners();
        int offMesh = 0;
        for (int leg = 1; leg < corners.size(); leg++) {
            Position from = corners.get(leg - 1);
            Position to = corners.get(leg);
            var rest = new Route(corners.subList(leg, corners.size()), false);
            for (int percent = 0; percent < 100; percent++) {
                var unit = new Position(
                        from.x() + (to.x() - from.x()) * percent / 100, from.y() + (to.y() - from.y()) * percent / 100);
                offMesh += mesh.contains(unit) ? 0 : 1;

                assertEquals(rest, finder.find(unit, goal));
            }
        }
        assertTrue(offMesh > 20);
    }

    @Test
    void aStartInAWallStepsOutFirst() {
        Route route = find(MeshFixture.field(10, box(4, 2, 8, 8)), 300, at(4.5, 5), at(1, 1));

        assertEquals(new Route(List.of(at(3.694, 5), at(1, 1)), false), route);
    }

    @Test
    void aStartInANookLeavesByItsMouthThoughGroundIsNearerOverTheFence() {
        MeshFixture sketch = MeshFixture.field(10, line(5, 0, 5, 10), box(5.4, 0, 10, 6));

        Route route = find(sketch, 300, at(5.1, 5), at(8, 8));

        assertFalse(route.partial());
        assertTrue(route.corners().get(0).x() > 5_000);
    }

    @Test
    void thereIsNowhereToGoOnAnEmptyMesh() {
        assertEquals(new Route(List.of(), true), find(MeshFixture.tiles("#"), 0, at(0.5, 0.5), at(0, 0)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWarmSearchAllocatesNothingThoughClicksLandInWalls(boolean indexed) {
        var random = new Random(1);
        MeshFixture sketch = MeshFixture.randomTiles(random, 30);
        NavMesh mesh = sketch.bake(300);
        assertTrue(!indexed || mesh.index());
        var finder = new PathFinder(mesh);
        Position from = new SpawnPointPicker(mesh, List.of()).pick(random);
        Position[] clicks =
                Stream.generate(() -> sketch.randomPoint(random)).limit(1_000).toArray(Position[]::new);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // The first round grows the finder's arrays, and in any the JVM may allocate as it compiles.
        long fewestBytes = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (Position click : clicks) {
                finder.plan(from, click, null);
            }
            fewestBytes = Math.min(fewestBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertEquals(0, fewestBytes);
    }

    @Test
    void aTraceShowsIntervalsSeenFromTheStartAndFromCorners() {
        NavMesh mesh = MeshFixture.tiles("""
                        ..#......
                        ..#..#...
                        ..#..#.#.
                        .....#...
                        """).bake(0);
        mesh.index();
        var finder = new PathFinder(mesh);

        SearchTrace trace = finder.trace(at(0.5, 0.5), at(8.5, 2.5), 1_000);
        SearchTrace brief = finder.trace(at(0.5, 0.5), at(8.5, 2.5), 2);

        assertEquals(finder.find(at(0.5, 0.5), at(8.5, 2.5)), new Route(trace.corners(), trace.partial()));
        assertEquals(at(0.5, 0.5), trace.expanded().get(0).root());
        assertTrue(trace.expanded().stream().anyMatch(node -> node.root().equals(at(3, 3))));
        for (SearchTrace.SearchNode node : trace.expanded()) {
            assertTrue(mesh.contains(node.left()) && mesh.contains(node.right()), node.toString());
        }
        assertEquals(trace.expanded().subList(0, 2), brief.expanded());
        assertEquals(trace.expanded().size(), brief.expandedCount());
    }
}
