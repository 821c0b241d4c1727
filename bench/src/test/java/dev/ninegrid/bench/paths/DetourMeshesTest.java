package dev.ninegrid.bench.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks the recast4j set-up, since a wrong one would make the benchmark time the wrong work. */
class DetourMeshesTest {
    private final Bounds bounds = new Bounds(0, 0, 40_000, 30_000);
    private final Shape wall = new Shape.Polygon(List.of(
            Position.ofTiles(15, 0), Position.ofTiles(25, 0), Position.ofTiles(25, 20), Position.ofTiles(15, 20)));
    private final NavMesh ground = NavMesh.bake(bounds, List.of(wall), 0);
    private final BenchmarkQuery roundTheWall =
            new BenchmarkQuery(Position.ofTiles(6, 8), Position.ofTiles(34, 8), 15 + 10 + 15);

    @Test
    void thePeerWalksRoundAWallOnTheSameGeometry() {
        assertEquals(
                roundTheWall.tiles(), DetourMeshes.sameGeometry(ground, bounds).length(roundTheWall), 1e-4);
    }

    @Test
    void thePeerWalksRoundAWallOnItsOwnMesh() {
        assertEquals(
                roundTheWall.tiles(), DetourMeshes.simplified(ground, bounds).length(roundTheWall), 2);
    }
}
