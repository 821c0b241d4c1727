package dev.ninegrid.map;

import static dev.ninegrid.map.Sketch.ORTHOGONAL;
import static dev.ninegrid.map.Sketch.assertMentions;
import static dev.ninegrid.map.Sketch.layer;
import static dev.ninegrid.map.Sketch.pixels;
import static dev.ninegrid.map.Sketch.properties;
import static dev.ninegrid.map.Sketch.tileset;
import static dev.ninegrid.map.Sketch.tmx;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.draw.Plane;
import dev.ninegrid.map.model.Parallax;
import java.awt.geom.Point2D;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParallaxTest {
    private static String tiles(String attributes) {
        return layer(attributes, "", "1,2,3,4,".repeat(3));
    }

    private static List<Parallax> factors(MapPainter painter, Band band) {
        return painter.planes(band).stream().map(Plane::parallax).toList();
    }

    @Test
    void factorsMultiplyThroughGroupsAndReachClients() throws MapException {
        GameMap map = new Sketch()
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
        var painter = new MapPainter(Sketch.map(tiles("") + tiles("parallaxx='0' visible='0'") + tiles("")));

        assertEquals(List.of(Parallax.NONE), factors(painter, Band.GROUND));
        assertEquals(List.of(), factors(painter, Band.OVERHEAD));
    }

    @Test
    void wallsAndExportedPicturesAreNotShifted() throws MapException {
        String walls = properties("collides", "true");
        String cells = "0,1,0,0,".repeat(3);
        GameMap plain = Sketch.map(layer("", walls, cells));
        GameMap moving = Sketch.map(layer("parallaxx='0.5'", walls, cells));

        assertEquals(plain.walls(), moving.walls());
        assertArrayEquals(pixels(plain), pixels(moving));
        assertArrayEquals(pixels(new MapPainter(plain).overview(20)), pixels(new MapPainter(moving).overview(20)));
    }

    @Test
    void changesOfFactorAreLimited() throws MapException {
        String pair = tiles("parallaxx='0.5'") + tiles("");

        assertEquals(
                64,
                new MapPainter(Sketch.map(pair.repeat(32))).planes(Band.GROUND).size());
        assertMentions(
                assertThrows(MapException.class, () -> Sketch.map(pair.repeat(33)))
                        .getMessage(),
                "64",
                "parallax");
    }
}
