package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Position;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures follow from HexagonalRenderer in Tiled since 1.10.1. */
class OddHexagonsTest {
    /** Two cells across the staggered axis, and fifty along it. */
    private static GameMap strip(String kind, String axis, int along, int across, int side, String content)
            throws MapException {
        String size = axis.equals("y")
                ? "width='2' height='50' tileheight='%d' tilewidth='%d'"
                : "width='50' height='2' tilewidth='%d' tileheight='%d'";
        String grid = " orientation='%s' staggeraxis='%s' hexsidelength='%d'".formatted(kind, axis, side);
        return new TestMaps()
                .image("red.png", 4, 4, (x, y) -> RED)
                .open(tmx(size.formatted(along, across) + grid, content));
    }

    @ParameterizedTest
    @CsvSource({
        "hexagonal,89,65,33,3078,160",
        "hexagonal,90,64,33,3078,160",
        "hexagonal,89,64,32,3028,160",
        "hexagonal,88,64,32,3028,160",
        "staggered,89,65,33,2244,160"
    })
    void pictureHasTiledsSize(String kind, int along, int across, int side, int length, int breadth)
            throws MapException {
        Projection rows = strip(kind, "y", along, across, side, "").projection();
        Projection columns = strip(kind, "x", along, across, side, "").projection();

        assertEquals(List.of(breadth, length), List.of(rows.pixelWidth(), rows.pixelHeight()));
        assertEquals(List.of(length, breadth), List.of(columns.pixelWidth(), columns.pixelHeight()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "y"})
    void lastCellsPictureWallObjectAndClickAgree(String axis) throws MapException {
        boolean rows = axis.equals("y");
        double x = rows ? 128 : 49 * 61 + 44.5;
        double y = rows ? 49 * 61 + 44.5 : 128;
        GameMap server = strip(
                "hexagonal",
                axis,
                89,
                64,
                33,
                "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='red.png'/></tileset>"
                        + layer("", properties("collides", "true"), "0,".repeat(99) + "1")
                        + objects("Spawn", "<object x='" + x + "' y='" + y + "'><point/></object>"));
        Position middle = server.spawnAreas().get(0).points().get(0);

        // 0.1.0 had this hexagon's middle at (49 * 60 + 43.5) / 60 rows, so a saved unit is still in its cell.
        assertEquals((49 * 60 + 43.5) / 60 * Math.sqrt(3) / 2, rows ? middle.tileY() : middle.tileX(), 0.005);
        for (GameMap map : List.of(server, Maps.open(ClientMap.of(server)))) {
            assertEquals(middle, map.projection().toWorld(x, y));
            var wall = TestMaps.boxes(map.walls()).get(0);
            assertEquals(middle.x(), (wall.minX() + wall.maxX()) / 2.0, 1);
            assertEquals(middle.y(), (wall.minY() + wall.maxY()) / 2.0, 1);
            int left = rows ? 96 : 49 * 61;
            int bottom = rows ? 3_078 : 160;
            int[] corner = TestMaps.pixels(new MapPainter(map).paint(Band.GROUND, left - 1, bottom - 5, 2, 2, 0));
            assertEquals(List.of(0, 0, 0, RED), List.of(corner[0], corner[1], corner[2], corner[3]));
        }
    }
}
