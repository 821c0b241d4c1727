package dev.ninegrid.nav;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static dev.ninegrid.nav.testing.MeshFixture.line;
import static dev.ninegrid.nav.testing.MeshFixture.polygon;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.index.IndexBudget;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NavMeshTest {
    private static void assertRefused(String cause, Executable bake) {
        String message = assertThrows(IllegalArgumentException.class, bake).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void anOpenFieldIsOnePolygonAwayFromTheEdge() {
        List<Shape.Polygon> polygons = MeshFixture.field(10).bake(300).polygons();

        assertEquals(1, polygons.size());
        assertEquals(
                Set.copyOf(box(0.306, 0.306, 9.694, 9.694).points()),
                Set.copyOf(polygons.get(0).points()));
    }

    @Test
    void isEmptyWhereNoUnitFits() {
        assertTrue(MeshFixture.field(1).bake(500).isEmpty());
        assertTrue(MeshFixture.field(0).bake(0).isEmpty());
        assertTrue(MeshFixture.field(5, box(-9, -9, 9, 9)).bake(0).isEmpty());
        assertTrue(MeshFixture.tiles("###\n#.#\n###").bake(900).isEmpty());
        assertFalse(MeshFixture.field(0).bake(0).contains(at(0, 0)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void wallsWithNoAreaStillBlock(int radius) {
        for (Shape wall : List.of(
                line(5, 0, 5, 10),
                box(5, 0, 5, 10),
                polygon(4, 0, 6, 10),
                polygon(4, 0, 5, 5, 6, 10),
                polygon(4, -1, 4.001, -1, 6, 11),
                polygon(4, 0, 6, 0, 5, 2, 5, 10, 5, 2))) {
            var finder = new PathFinder(MeshFixture.field(10, wall).bake(radius));

            assertTrue(finder.find(at(1, 5), at(9, 5)).partial(), wall.toString());
        }
    }

    @Test
    void bothHalvesOfABowTieAreSolidAndAKeyholesYardIsNot() {
        NavMesh bowTie = MeshFixture.field(10, polygon(1, 1, 9, 9, 9, 1, 1, 9)).bake(0);
        NavMesh keyhole = MeshFixture.field(10, polygon(1, 1, 9, 1, 9, 9, 1, 9, 1, 1, 3, 3, 3, 7, 7, 7, 7, 3, 3, 3))
                .bake(0);

        assertFalse(bowTie.contains(at(2, 5)) || bowTie.contains(at(8, 5)));
        assertTrue(bowTie.contains(at(5, 2)));
        assertTrue(keyhole.contains(at(5, 5)));
        assertFalse(keyhole.contains(at(2, 5)));
    }

    @Test
    void tilesBakeToTheSameMeshAsTheBoxThatTheyFill() {
        var tiles = new ArrayList<Shape>();
        for (int i = 0; i < 500 * 500; i++) {
            int x = 1 + i % 500;
            int y = 1 + i / 500;
            tiles.add(box(x, y, x + 1, y + 1));
        }
        MeshFixture whole = MeshFixture.field(502, box(1, 1, 501, 501));

        assertEquals(
                whole.bake(300).polygons(),
                NavMesh.bake(whole.bounds(), tiles, 300).polygons());
    }

    @Test
    void bakesAForestOfTenThousandTrees() {
        var trees = new ArrayList<Shape>();
        for (int i = 0; i < 100 * 100; i++) {
            int x = 1 + 2 * (i % 100);
            int y = 1 + 2 * (i / 100);
            trees.add(box(x, y, x + 1, y + 1));
        }
        NavMesh mesh = NavMesh.bake(MeshFixture.field(201).bounds(), trees, 300);

        assertEquals(
                new Route(List.of(at(200.5, 100.5)), false),
                new PathFinder(mesh).find(at(0.5, 100.5), at(200.5, 100.5)));
    }

    @Test
    void staysExactAtTheLimitsOfTheWorld() {
        int limit = Position.LIMIT;
        Shape wall = polygon(-100_000, -100_000, 99_999.999, 99_990, 0, 1);
        NavMesh mesh = NavMesh.bake(new Bounds(-limit, -limit, limit, limit), List.of(wall), 0);

        assertEquals(
                List.of(at(99_999.999, 99_990), at(-100_000, 100_000)),
                new PathFinder(mesh)
                        .find(at(100_000, -100_000), at(-100_000, 100_000))
                        .corners());
    }

    @Test
    void refusesWhatIsPastALimit() {
        var lattice = new ArrayList<Shape>();
        for (int i = 0; i < 800; i++) {
            lattice.add(line(i, 0, i, 800));
            lattice.add(line(0, i, 800, i));
        }

        assertRefused("radius cannot be -0.001", () -> MeshFixture.field(5).bake(-1));
        assertRefused("from the origin", () -> MeshFixture.field(100_001).bake(0));
        assertRefused(
                "2 million crossings", () -> NavMesh.bake(MeshFixture.field(800).bounds(), lattice, 300));
    }

    @Test
    void indexingGivesUpWhenInterruptedOrOverBudgetAndPathsStayTheSame() {
        NavMesh mesh = MeshFixture.randomTiles(new Random(1), 40).bake(300);
        var finder = new PathFinder(mesh);
        Position from = new SpawnPointPicker(mesh, List.of()).pick(new Random(1));
        double length = finder.find(from, at(39, 39)).length(from);

        Thread.currentThread().interrupt();
        assertFalse(mesh.index());
        assertTrue(Thread.interrupted());
        assertFalse(mesh.index(new IndexBudget(1_000, Long.MAX_VALUE)));
        assertFalse(mesh.index(new IndexBudget(Long.MAX_VALUE, 1_000)));
        assertEquals(length, finder.find(from, at(39, 39)).length(from));

        assertTrue(mesh.index());
        assertEquals(length, finder.find(from, at(39, 39)).length(from), 1e-6);
    }
}
