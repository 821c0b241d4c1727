package dev.ninegrid.map.geometry;

import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.covering;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WallFinderTest {
    private static final String ONE = "0,0,0,0, 0,1,0,0, 0,0,0,0";
    private static final List<Bounds> THAT_CELL = List.of(new Bounds(1000, 1000, 2000, 2000));
    private static final String SHAPED =
            "<tile id='0'><objectgroup><object x='1' y='2' width='3' height='1'/></objectgroup></tile>";

    @ParameterizedTest
    @ValueSource(strings = {"Collision", "collisions", "COLLISION", "Collision 2"})
    void collisionLayerBlocksHiddenOrNot(String name) throws Exception {
        assertEquals(THAT_CELL, boxes(map(layer(name, ONE)).walls()));
        assertEquals(
                THAT_CELL,
                boxes(map("<group visible='0' name='" + name + "'>" + layer("Rocks", ONE) + "</group>")
                        .walls()));
        assertEquals(
                THAT_CELL,
                boxes(map(objects(name, "<object visible='0' x='10' y='10' width='10' height='10'/>"))
                        .walls()));
    }

    @Test
    void collidesMarksATileALayerOrAnObject() throws Exception {
        String collides = properties("Collides", "True");
        assertEquals(List.of(), map(layer("Ground", ONE)).walls());
        assertEquals(
                THAT_CELL,
                boxes(map("<tile id='0'>" + collides + "</tile>", layer("Ground", ONE))
                        .walls()));
        assertEquals(THAT_CELL, boxes(map(layer("name='Rocks'", collides, ONE)).walls()));
        assertEquals(
                THAT_CELL,
                boxes(map(objects(
                                "Things",
                                "<object x='10' y='10' width='10' height='10'>" + collides
                                        + "</object><object width='5' height='5'/>"))
                        .walls()));
        assertEquals(
                THAT_CELL,
                boxes(map("<tile id='0'>" + collides + "</tile>", objects("Things", "<object gid='1' x='10' y='20'/>"))
                        .walls()));
    }

    @Test
    void collidesFalseTakesAWallAway() throws Exception {
        String open = properties("collides", "false");
        assertEquals(
                List.of(),
                map("<tile id='0'>" + open + "</tile>", layer("Collision", ONE)).walls());
        assertEquals(List.of(), map(SHAPED, layer("name='Roofs'", open, ONE)).walls());
        assertEquals(
                List.of(),
                map(objects("Collision", "<object width='5' height='5'>" + open + "</object>"))
                        .walls());
    }

    @ParameterizedTest
    @CsvSource({
        "00000001, 1100, 1200, 1400, 1300",
        "80000001, 1600, 1200, 1900, 1300",
        "40000001, 1100, 1700, 1400, 1800",
        "20000001, 1200, 1100, 1300, 1400",
        "A0000001, 1700, 1100, 1800, 1400",
        "E0000001, 1700, 1600, 1800, 1900"
    })
    void tilesOwnShapeFlipsWithIt(String gid, int minX, int minY, int maxX, int maxY) throws Exception {
        GameMap map = map(SHAPED, layer("Ground", ONE.replace("1", String.valueOf(Long.parseLong(gid, 16)))));
        assertEquals(List.of(new Bounds(minX, minY, maxX, maxY)), boxes(map.walls()));
    }

    @Test
    void tilesOwnShapeFollowsAScaledTurnedObjectInAnOffsetLayer() throws Exception {
        GameMap map = map(
                SHAPED,
                "<objectgroup offsetx='5'><object gid='1' x='10' y='0' width='20' height='20' rotation='90'/></objectgroup>");
        assertEquals(List.of(new Bounds(2900, 200, 3100, 800)), boxes(map.walls()));
    }

    @Test
    void everyKindOfShapeCounts() throws Exception {
        List<Shape> walls = map(objects("Collisions", """
                <object x='10' y='10'><polyline points='0,0 10,0 10,-5'/></object>
                <object x='10' y='10' rotation='180'><polygon points='0,0 10,0 0,10'/></object>
                <object x='0' y='0' width='40' height='20'><ellipse/></object>
                <object x='0' y='0' width='40' height='20'><capsule/></object>
                <object x='5' y='5'><point/></object>
                <object x='5' y='5' width='10'/>
                <object width='30' height='10'><text>A note</text></object>""")).walls();

        assertEquals(6, walls.size());
        assertEquals(
                new Shape.Polyline(
                        List.of(new Position(1000, 1000), new Position(2000, 1000), new Position(2000, 500))),
                walls.get(0));
        assertEquals(
                new Shape.Polygon(List.of(new Position(1000, 1000), new Position(0, 1000), new Position(1000, 0))),
                walls.get(1));
        assertEquals(Collections.nCopies(2, new Bounds(0, 0, 4000, 2000)), boxes(walls.subList(2, 4)));
        assertEquals(0, covering(walls.subList(2, 3), new Position(3000, 1950)));
        assertEquals(1, covering(walls.subList(3, 4), new Position(3000, 1950)));
        assertEquals(new Shape.Polyline(List.of(new Position(500, 500))), walls.get(4));
        assertEquals(new Shape.Polyline(List.of(new Position(500, 500), new Position(1500, 500))), walls.get(5));
    }

    @Test
    void joinedRectanglesCoverEachBlockedCellOnceAndNothingElse() throws Exception {
        var random = new Random(7);
        int[] cells = IntStream.range(0, 40 * 40)
                .map(i -> Math.min(1, random.nextInt(4)))
                .toArray();
        String csv = Arrays.stream(cells).mapToObj(String::valueOf).collect(Collectors.joining(","));
        List<Shape> walls = new TestMaps()
                .open(tmx(
                        "width='40' height='40' tilewidth='10' tileheight='10'", tileset("") + layer("Collision", csv)))
                .walls();

        for (int i = 0; i < cells.length; i++) {
            assertEquals(cells[i], covering(walls, Position.ofTiles(i % 40 + 0.5, Math.floorDiv(i, 40) + 0.5)));
        }
        assertTrue(walls.size() < Arrays.stream(cells).sum() / 2);
    }

    @Test
    void tilesWhoseShapeIsTheirWholeCellAreJoinedToo() throws Exception {
        String whole = "<tile id='0'><objectgroup><object width='10' height='10'/></objectgroup></tile>";
        assertEquals(
                List.of(new Bounds(0, 0, 3000, 2000)),
                boxes(map(whole, layer("Ground", "1,1,1,0, 1,1,1,0, 0,0,0,0")).walls()));
    }
}
