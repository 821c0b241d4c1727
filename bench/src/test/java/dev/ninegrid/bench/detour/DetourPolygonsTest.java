package dev.ninegrid.bench.detour;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DetourPolygonsTest {
    @Test
    void thePiecesOfASplitPolygonAreEachOthersNeighbours() {
        NavMesh square = NavMesh.bake(new Bounds(0, 0, 4_000, 4_000), List.of(), 0);

        var triangles = new DetourPolygons(square, Position.PER_TILE, 3);

        assertEquals(2, triangles.count());
        assertEquals(List.of(1), neighboursOf(0, triangles));
        assertEquals(List.of(0), neighboursOf(1, triangles));
    }

    private static List<Integer> neighboursOf(int triangle, DetourPolygons mesh) {
        return Arrays.stream(mesh.polygons(), 6 * triangle + 3, 6 * triangle + 6)
                .filter(neighbour -> neighbour < mesh.count())
                .boxed()
                .toList();
    }
}
