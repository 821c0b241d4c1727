package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.covering;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class OrientationsTest {
    private static final String SIZE = " width='4' height='3' tilewidth='40' tileheight='20'";
    private static final String DOT =
            "<tileset firstgid='1' tilewidth='40' tileheight='20'><image source='dot.png'/></tileset>";

    static Stream<String> grids() {
        return Stream.concat(
                Stream.of("orientation='orthogonal'", "orientation='isometric'"),
                Stream.of("staggered'", "hexagonal' hexsidelength='8'")
                        .flatMap(kind -> Stream.of("x", "y")
                                .flatMap(axis -> Stream.of("odd", "even")
                                        .map(index -> "orientation='%s staggeraxis='%s' staggerindex='%s'"
                                                .formatted(kind, axis, index)))));
    }

    /** Its one tile is clear but for a pixel in the middle. */
    private static GameMap dotted(String grid, String layers) throws MapException {
        return new TestMaps()
                .image("dot.png", 40, 20, (x, y) -> x == 20 && y == 10 ? RED : 0)
                .open(tmx(grid + SIZE, DOT + layers));
    }

    private static String only(int cell) {
        return IntStream.range(0, 12).mapToObj(i -> i == cell ? "1" : "0").collect(Collectors.joining(","));
    }

    private static Position underTheDot(GameMap map) {
        int[] pixels = pixels(map);
        int dot = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] == RED)
                .findFirst()
                .orElseThrow();
        int width = map.projection().pixelWidth();
        return map.projection().toWorld(dot % width, Math.floorDiv(dot, width));
    }

    @ParameterizedTest
    @MethodSource("grids")
    void clickOnADrawnTileLandsInItsWallAndNoOther(String grid) throws Exception {
        for (int drawn = 0; drawn < 12; drawn++) {
            Position click = underTheDot(dotted(grid, layer("Floor", only(drawn))));
            for (int blocked = 0; blocked < 12; blocked++) {
                GameMap map = dotted(grid, layer("Collision", only(blocked)));
                assertTrue(map.bounds().contains(click));
                assertEquals(drawn == blocked ? 1 : 0, covering(map.walls(), click));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("grids")
    void blockedCellsLeaveNoGapInsideTheBounds(String grid) throws Exception {
        GameMap map = dotted(grid, layer("Collision", "1,".repeat(12)));
        for (int y = map.bounds().minY(); y < map.bounds().maxY(); y += 37) {
            for (int x = map.bounds().minX(); x < map.bounds().maxX(); x += 41) {
                assertEquals(1, covering(map.walls(), new Position(x, y)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("grids")
    void projectionGoesThereAndBack(String grid) throws Exception {
        Projection projection =
                dotted(grid, layer("offsetx='-13' offsety='-4'", "", only(0))).projection();
        var point = new Position(1234, 567);
        assertEquals(point, projection.toWorld(projection.pixelX(point), projection.pixelY(point)));
    }

    @ParameterizedTest
    @MethodSource("grids")
    void unitFitsThroughAnyEdgeOfACell(String grid) throws Exception {
        // Regular hexagons: the straight side is half as long as the cell along the staggered axis.
        String regular = grid.replace("'8'", grid.contains("axis='x'") ? "'20'" : "'10'");
        GameMap map = dotted(regular, layer("Collision", only(5)));
        List<Position> corners = map.walls().get(0).points();
        for (int i = 0; i < corners.size(); i++) {
            assertTrue(corners.get(i).distanceTo(corners.get((i + 1) % corners.size())) > 2 * map.unitRadius() + 50);
        }
    }

    @Test
    void isometricObjectsAreMeasuredInTileHeightsAlongBothAxes() throws Exception {
        GameMap map = dotted(
                "orientation='isometric'",
                objects("Collision", "<object x='20' y='40' width='40' height='20'/><object gid='1' x='20' y='20'/>"));
        assertEquals(List.of(new Bounds(1000, 2000, 3000, 3000), new Bounds(0, 0, 1000, 1000)), boxes(map.walls()));
    }

    private static GameMap pillar() throws MapException {
        return new TestMaps()
                .image("pillar.png", 40, 60, (x, y) -> RED)
                .open(tmx(
                        "orientation='isometric'" + SIZE, """
                <tileset firstgid='1' tilewidth='40' tileheight='60'><grid orientation='isometric' width='40' height='20'/>
                  <image source='pillar.png'/><tile id='0'><objectgroup><object x='5' y='5' width='10' height='10'/></objectgroup></tile>
                </tileset>""" + layer("Floor", only(-1)) + layer("Pillars", only(6))));
    }

    @Test
    void shapeDrawnOnAnIsometricTilesetLiesOnTheGround() throws Exception {
        assertEquals(List.of(new Bounds(2250, 1250, 2750, 1750)), boxes(pillar().walls()));
    }

    @Test
    void tallIsometricTileStandsBetweenTheCellsBehindAndBeforeIt() throws Exception {
        GameMap map = pillar();
        var painter = new MapPainter(map);
        double depth = painter.sorted(0, 0, 140, 70, 0).get(0).depth();

        assertTrue(painter.isEmpty(Band.GROUND));
        assertTrue(map.projection().pixelY(Position.ofTiles(1.7, 1.9)) < depth);
        assertTrue(map.projection().pixelY(Position.ofTiles(3.3, 1.1)) > depth);
    }
}
