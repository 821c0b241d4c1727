package dev.ninegrid.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Maps;
import dev.ninegrid.testing.PublicMaps;
import dev.ninegrid.world.Position;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class GridMapsTest {
    @ParameterizedTest
    @ValueSource(strings = {"arena", "den520d", "brc202d", "Aurora", "Berlin_0_512", "16room_000"})
    void everyQueryHasItsTrueLengthWithAndWithoutTheIndex(String name) throws Exception {
        GameMap map = Maps.open(PublicMaps.file("grid/" + name + ".map"));
        List<String> rows = Files.readAllLines(PublicMaps.file("grid/" + name + ".tsv"));
        NavMesh mesh = NavMesh.bake(map.bounds(), map.walls(), 0);
        var finder = new PathFinder(mesh);

        assertTrueLengths(finder, rows);
        assertTrue(mesh.index());
        assertTrueLengths(finder, rows);
    }

    private static void assertTrueLengths(PathFinder finder, List<String> rows) {
        assertTrue(rows.size() > 100);
        for (String row : rows.subList(1, rows.size())) {
            double[] query = Arrays.stream(row.split("\t"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            Position from = Position.ofTiles(query[0], query[1]);

            Route route = finder.find(from, Position.ofTiles(query[2], query[3]));

            assertFalse(route.partial(), row);
            assertEquals(query[4], route.length(from) / Position.PER_TILE, 1e-4, row);
        }
    }
}
