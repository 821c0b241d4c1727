package dev.ninegrid.nav.search;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.PolygonLocator;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.nav.testing.RouteChecker;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class WallSlideTest {
    private final NavMesh mesh = MeshFixture.field(20, box(10, 5, 12, 10)).bake(300);

    @Test
    void openGroundIsCrossedInOneLine() {
        assertEquals(List.of(at(2, 10)), mesh.slide(at(2, 2), Facing.SOUTH, 8_000));
    }

    @Test
    void wallMetHeadOnStopsIt() {
        List<Position> way = mesh.slide(at(5, 7), Facing.EAST, 8_000);

        assertEquals(1, way.size());
        assertEquals(9.7, way.get(0).tileX(), 0.01);
        assertEquals(List.of(), mesh.slide(way.get(0), Facing.EAST, 8_000));
    }

    @Test
    void wallMetAslantIsFollowedAndLeftAtItsCorner() {
        List<Position> way = mesh.slide(at(8, 5), 45, 12_000);

        assertEquals(12_000, new Route(way, false).length(at(8, 5)), 10);
        assertEquals(45, Facing.heading(way.get(way.size() - 2), way.get(way.size() - 1)));
        assertTrue(way.get(way.size() - 1).tileX() > 12);
    }

    @Test
    void mapsEdgeIsFollowedIntoItsCorner() {
        List<Position> way = mesh.slide(at(5, 2), 225, 20_000);

        assertTrue(way.get(way.size() - 1).distanceTo(at(0.3, 0.3)) < 10, way.toString());
    }

    @Property(tries = 150, seed = "4", shrinking = ShrinkingMode.OFF)
    void noWayComesNearerAWallThanTheRadiusOrGoesBackOrTooFar(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 12) : MeshFixture.randomScribbles(random, 12);
        int radius = List.of(1, 250, 300, 480).get(random.nextInt(4));
        NavMesh navMesh = sketch.bake(radius);
        var ruler = new RouteChecker(sketch);
        Position from = sketch.randomPoint(random);
        for (int turn = 0; turn < 100; turn++) {
            if (!navMesh.contains(from)) {
                from = sketch.randomPoint(random);
                continue;
            }
            int heading = random.nextBoolean() ? 45 * random.nextInt(8) : random.nextInt(360);
            List<Position> way = navMesh.slide(from, heading, 6_000);
            String told = "from " + from + " at " + heading + ": " + way;

            assertTrue(ruler.clearance(from, new Route(way, false)) >= radius, told);
            assertTrue(new Route(way, false).length(from) <= 6_000 + 3 * way.size(), told);
            assertTrue(!way.isEmpty() || ruler.clearance(from) < 1.2 * radius + 20, told);
            for (Position next : way) {
                double progress = (next.x() - from.x()) * Math.cos(Math.toRadians(heading))
                        + (next.y() - from.y()) * Math.sin(Math.toRadians(heading));
                assertTrue(progress > -3 && navMesh.contains(next), told);
                from = next;
            }
        }
    }

    @Property(tries = 60, seed = "5", shrinking = ShrinkingMode.OFF)
    void unitOfNoRadiusNeverSlipsIntoASealedRegion(@ForAll long seed) {
        var random = new Random(seed);
        MeshFixture sketch =
                random.nextBoolean() ? MeshFixture.randomTiles(random, 8) : MeshFixture.randomScribbles(random, 8);
        NavMesh navMesh = sketch.bake(0);
        Position from = sketch.randomPoint(random);
        PolygonLocator locator = navMesh.baked().locator();
        int region = locator.regionAt(PlaneMath.point(from));
        for (int turn = 0; turn < 200 && region != HalfEdgeMesh.NONE; turn++) {
            int distance = random.nextInt(1, 4_000);
            for (Position next : navMesh.slide(from, 15 * random.nextInt(24), distance)) {
                assertEquals(region, locator.regionAt(PlaneMath.point(next)), from + " to " + next);
                from = next;
            }
        }
    }
}
