package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.draw.LayerPlane;
import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import java.awt.geom.Point2D;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParallaxTest {
    private static String tiles(String attributes) {
        return layer(attributes, "", "1,2,3,4,".repeat(3));
    }

    private static List<Parallax> factors(MapPainter painter, Band band) {
        return painter.planes(band).stream().map(LayerPlane::parallax).toList();
    }

    @Test
    void factorsMultiplyThroughGroupsAndReachClients() throws MapException {
        GameMap map = new TestMaps()
                .open(tmx(
                        ORTHOGONAL + " parallaxoriginx='20' parallaxoriginy='15'",
                        tileset("")
                                + "<group parallaxx='0.5' parallaxy='0'>" + tiles("parallaxx='0.5'")
                                + "<group parallaxx='0.25' parallaxy='-1'>" + tiles("parallaxx='2'")
                                + "</group></group>"
                                + tiles("offsetx='-5'")
                                + tiles("")
                                + tiles("name='Fringe' parallaxy='1.5'")
                                + tiles("name='Overhead' parallaxx='2'")));

        for (GameMap each : List.of(map, Maps.open(ClientMap.of(map)))) {
            var painter = new MapPainter(each);
            assertEquals(List.of(new Parallax(0.25, 0), Parallax.NONE), factors(painter, Band.GROUND));
            assertEquals(List.of(new Parallax(1, 1.5)), factors(painter, Band.SORTED));
            assertEquals(List.of(new Parallax(2, 1)), factors(painter, Band.OVERHEAD));
            assertEquals(new Point2D.Double(25, 15), painter.parallaxOrigin());
        }
    }

    @Test
    void bandWithoutParallaxIsOnePlane() throws MapException {
        var painter = new MapPainter(TestMaps.map(tiles("") + tiles("parallaxx='0' visible='0'") + tiles("")));

        assertEquals(List.of(Parallax.NONE), factors(painter, Band.GROUND));
        assertEquals(List.of(), factors(painter, Band.OVERHEAD));
    }

    @Test
    void wallsAndExportedPicturesAreNotShifted() throws MapException {
        String walls = properties("collides", "true");
        String cells = "0,1,0,0,".repeat(3);
        GameMap plain = TestMaps.map(layer("", walls, cells));
        GameMap moving = TestMaps.map(layer("parallaxx='0.5'", walls, cells));

        assertEquals(plain.walls(), moving.walls());
        assertArrayEquals(pixels(plain), pixels(moving));
        assertArrayEquals(pixels(new MapPainter(plain).overview(20)), pixels(new MapPainter(moving).overview(20)));
    }

    @Test
    void changesOfFactorAreLimited() throws MapException {
        String pair = tiles("parallaxx='0.5'") + tiles("");

        assertEquals(
                64,
                new MapPainter(TestMaps.map(pair.repeat(32)))
                        .planes(Band.GROUND)
                        .size());
        assertMentions(
                assertThrows(MapException.class, () -> TestMaps.map(pair.repeat(33)))
                        .getMessage(),
                "64",
                "parallax");
    }
}
