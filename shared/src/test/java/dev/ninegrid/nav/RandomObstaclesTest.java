package dev.ninegrid.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.nav.testing.ReferenceSearch;
import dev.ninegrid.nav.testing.RouteChecker;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

@PropertyDefaults(shrinking = ShrinkingMode.OFF)
@Tag("slow")
class RandomObstaclesTest {
    @Property(seed = "1", tries = 15)
    void pathsAmongTilesAndBoxesAreAsShortAsAPlainSearchFinds(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.randomTiles(random, 10);
        NavMesh mesh = changed(sketch.bake(0), sketch, random.nextBoolean() ? 1_000 : 500, random);
        assertAgrees(sketch, mesh, ReferenceSearch.around(sketch.withWalls(mesh.obstacles())), random);
    }

    @Property(seed = "2", tries = 12)
    void pathsAmongScribblesAndBoxesAreAsShortAsAPlainSearchFinds(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.randomScribbles(random, 8);
        NavMesh bare = sketch.bake(random.nextBoolean() ? 0 : random.nextInt(400));
        NavMesh mesh = changed(bare, sketch, random.nextBoolean() ? 1 : 250, random);
        ReferenceSearch plain = mesh.isEmpty() ? null : ReferenceSearch.on(mesh);
        Assume.that(plain != null);
        assertAgrees(sketch, mesh, plain, random);
    }

    private static void assertAgrees(MeshFixture sketch, NavMesh mesh, ReferenceSearch plain, Random random) {
        NavMesh indexed = sketch.bake(mesh.radius()).withObstacles(mesh.obstacles());
        assertTrue(indexed.index());
        List<PathFinder> finders = List.of(new PathFinder(mesh), new PathFinder(indexed));
        for (int query = 0; query < 30; query++) {
            Position from = sketch.randomPoint(random);
            Position to = sketch.randomPoint(random);
            if (plain.covers(from) && (plain.covers(to) || !mesh.contains(to))) {
                double expected = plain.covers(to) ? plain.length(from, to) : Double.POSITIVE_INFINITY;
                assertEquals(Double.isFinite(expected), mesh.canReach(from, to), from + " to " + to);
                for (PathFinder finder : finders) {
                    Route route = finder.find(from, to);
                    double length = route.partial() ? Double.POSITIVE_INFINITY : route.length(from);
                    assertEquals(expected, length, 0.05, from + " to " + to);
                    // The tip of a thin wedge holds no point with whole coordinates.
                    assertEquals(
                            plain.nearestApproach(from, to),
                            endOf(from, route.corners()).distanceTo(to),
                            50);
                    assertFalse(mesh.isCut(from, route.corners()), from + " to " + to);
                }
            }
        }
    }

    @Property(seed = "3", tries = 60)
    void noWalkSlideOrLandingEndsInAWallOrPassesThroughOne(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 10) : MeshFixture.randomScribbles(random, 10);
        int radius = random.nextBoolean() ? 0 : random.nextInt(400);
        NavMesh mesh = changed(sketch.bake(radius), sketch, random.nextBoolean() ? 1 : 500, random);
        var checker = new RouteChecker(sketch.withWalls(mesh.obstacles()));
        var finder = new PathFinder(mesh);
        for (int query = 0; query < 20; query++) {
            Position from = mesh.nearestOpen(sketch.randomPoint(random));
            assertTrue(mesh.contains(from), from + " is not open");
            int heading = random.nextBoolean() ? 45 * random.nextInt(8) : random.nextInt(360);
            Route slide = new Route(mesh.slide(from, heading, 8_000), false);
            for (Route route : List.of(slide, finder.find(from, sketch.randomPoint(random)))) {
                assertTrue(mesh.canReach(from, endOf(from, route.corners())), from + " along " + route);
                assertTrue(checker.clearance(from, route) >= radius, from + " along " + route);
                assertFalse(mesh.isCut(from, route.corners()), from + " along " + route);
            }
        }
    }

    @Property(seed = "4", tries = 30)
    void resultsDependOnTheBoxesAndNotOnTheirHistory(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.randomTiles(random, 12);
        NavMesh bare = sketch.bake(random.nextBoolean() ? 0 : 300);
        NavMesh changed = changed(bare, sketch, 500, random);
        var shuffled = new ArrayList<>(changed.obstacles());
        Collections.shuffle(shuffled, random);
        NavMesh fresh = bare.withObstacles(shuffled);
        var finder = new PathFinder(bare);
        for (int query = 0; query < 20; query++) {
            Position from = sketch.randomPoint(random);
            Position to = sketch.randomPoint(random);
            int heading = 45 * random.nextInt(8);
            assertEquals(finder.find(fresh, from, to), finder.find(changed, from, to));
            assertEquals(fresh.slide(from, heading, 8_000), changed.slide(from, heading, 8_000));
            assertEquals(fresh.nearestOpen(from), changed.nearestOpen(from));
        }
    }

    /** So many boxes that searches stop picking them one by one. */
    @Property(seed = "5", tries = 2)
    void pathsThroughAThicketOfBoxesEqualThoseOnAMeshBakedWithThem(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.field(70, MeshFixture.box(34, 0, 35, 62));
        var boxes = new ArrayList<Bounds>();
        while (boxes.size() < 1_200) {
            boxes.add(sketch.randomObstacle(random, 500));
        }
        var among = new PathFinder(sketch.bake(0).withObstacles(boxes));
        NavMesh baked = sketch.withWalls(boxes).bake(0);
        var plain = new PathFinder(baked);
        for (int query = 0; query < 15; query++) {
            Position from = baked.nearestOpen(sketch.randomPoint(random));
            Position to =
                    endOf(from, plain.find(from, sketch.randomPoint(random)).corners());
            assertEquals(plain.find(from, to).length(from), among.find(from, to).length(from), 1e-3);
        }
    }

    /** Adds and removes boxes at random, and ends with up to eight. */
    private static NavMesh changed(NavMesh bare, MeshFixture sketch, int lattice, Random random) {
        NavMesh mesh = bare;
        var boxes = new ArrayList<Bounds>();
        for (int change = 0; change < 60; change++) {
            if (random.nextInt(8) < boxes.size() - 2 || boxes.size() == 8) {
                mesh = mesh.without(boxes.remove(random.nextInt(boxes.size())));
            } else {
                boxes.add(sketch.randomObstacle(random, lattice));
                mesh = mesh.with(boxes.get(boxes.size() - 1));
            }
        }
        return mesh;
    }

    private static Position endOf(Position from, List<Position> corners) {
        return corners.isEmpty() ? from : corners.get(corners.size() - 1);
    }
}
