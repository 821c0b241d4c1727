package dev.ninegrid.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.nav.testing.ReferenceSearch;
import dev.ninegrid.nav.testing.RouteChecker;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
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
class RandomMapsTest {
    @Property(seed = "1", tries = 40)
    void pathsAmongTilesAreAsShortAsAPlainSearchFinds(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.randomTiles(random, 10);
        assertAgrees(sketch, sketch.bake(0), ReferenceSearch.around(sketch), 0.05, random);
    }

    @Property(seed = "2", tries = 30)
    void pathsAmongScribblesAreAsShortAsAPlainSearchFinds(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch = MeshFixture.randomScribbles(random, 8);
        NavMesh mesh = sketch.bake(random.nextBoolean() ? 0 : random.nextInt(500));
        ReferenceSearch plain = mesh.isEmpty() ? null : ReferenceSearch.on(mesh);
        Assume.that(plain != null);
        assertAgrees(sketch, mesh, plain, 1e-3, random);
    }

    private static void assertAgrees(
            MeshFixture sketch, NavMesh mesh, ReferenceSearch plain, double within, Random random) {
        var finder = new PathFinder(mesh);
        assertTrue(mesh.index());
        for (int query = 0; query < 30; query++) {
            Position from = sketch.randomPoint(random);
            Position to = sketch.randomPoint(random);
            if (plain.covers(from) && plain.covers(to)) {
                double expected = plain.length(from, to);
                for (Route route : List.of(finder.find(from, to), withoutIndex(finder, from, to))) {
                    double length = route.partial() ? Double.POSITIVE_INFINITY : route.length(from);
                    assertEquals(expected, length, within, from + " to " + to);
                }
            }
        }
    }

    @Property(seed = "3", tries = 150)
    void theBodyClearsEveryWallAllAlongAnyPath(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 12) : MeshFixture.randomScribbles(random, 14);
        int radius = random.nextBoolean() ? 300 : random.nextInt(1, 900);
        NavMesh mesh = sketch.bake(radius);
        Assume.that(!mesh.isEmpty());
        var ruler = new RouteChecker(sketch);
        var finder = new PathFinder(mesh);
        Position at = new SpawnPointPicker(mesh, List.of()).pick(random);
        for (int click = 0; click < 30; click++) {
            if (click == 15) {
                assertTrue(mesh.index());
            }
            Route route = finder.find(at, sketch.randomPoint(random));
            // A unit strays up to 1.42 from a leg as it rounds its position.
            assertTrue(ruler.clearance(at, route) >= radius + 1.42, at + " by " + route);
            if (!route.corners().isEmpty()) {
                Position next = route.corners().get(0);
                double share = random.nextDouble();
                at = new Position(
                        at.x() + (int) (share * (next.x() - at.x())), at.y() + (int) (share * (next.y() - at.y())));
            }
        }
    }

    @Property(seed = "4", tries = 150)
    void theMeshCoversTheGroundWhereTheBodyFitsAndNoOther(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 12) : MeshFixture.randomScribbles(random, 14);
        int radius = random.nextInt(3) == 0 ? 0 : random.nextInt(1_500);
        NavMesh mesh = sketch.bake(radius);
        var ruler = new RouteChecker(sketch);
        // Where a polygon winds round a point twice, the ruler sees open ground and the mesh a wall.
        boolean simple = sketch.walls().stream().allMatch(wall -> wall.points().size() <= 4);
        for (int i = 0; i < 200; i++) {
            var point = new Position(random.nextInt(12_000), random.nextInt(12_000));
            double clearance = ruler.clearance(point);
            if (clearance < radius) {
                assertFalse(mesh.contains(point), point + " is too near a wall");
            } else if (simple && clearance > 1.09 * (radius + 6) + 2) {
                assertTrue(mesh.contains(point), point + " is clear");
            }
        }
    }

    @Property(seed = "5", tries = 100)
    void theIndexAndTheSearchAgreeOnLargerMaps(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 30) : MeshFixture.randomScribbles(random, 30);
        NavMesh mesh = sketch.bake(random.nextBoolean() ? 0 : 300);
        assertTrue(mesh.index());
        var finder = new PathFinder(mesh);
        for (int query = 0; query < 60; query++) {
            Position from = sketch.randomPoint(random);
            Position to = sketch.randomPoint(random);
            Route searched = withoutIndex(finder, from, to);
            Route indexed = finder.find(from, to);
            assertEquals(searched.partial(), indexed.partial());
            assertEquals(searched.length(from), indexed.length(from), mesh.contains(from) ? 1e-3 : 6);
            assertTrue(indexed.corners().isEmpty()
                    || mesh.contains(indexed.corners().get(indexed.corners().size() - 1)));
        }
    }

    private static Route withoutIndex(PathFinder finder, Position from, Position to) {
        SearchTrace trace = finder.trace(from, to, 0);
        return new Route(trace.corners(), trace.partial());
    }
}
