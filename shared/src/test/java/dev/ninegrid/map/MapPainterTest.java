package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.BLUE;
import static dev.ninegrid.map.testing.TestMaps.GREEN;
import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.WHITE;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.png;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.MapPainter.Sprite;
import dev.ninegrid.map.testing.TestMaps;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MapPainterTest {
    private static final String BLINKS =
            "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='50'/></animation></tile>";

    private static String first(int gid) {
        return gid + ",0".repeat(11);
    }

    private static int corner(MapPainter painter, Band band, long timeMs) {
        return painter.paint(band, 0, 0, 1, 1, timeMs).getRGB(0, 0);
    }

    @Test
    void layersFallIntoBandsAndCollisionIsOnlyInTheExport() throws Exception {
        var painter = new MapPainter(map(layer("Ground", first(1))
                + layer("Fringe", first(2))
                + layer("Above Player", first(3))
                + layer("Collision", first(4))));

        assertEquals(
                List.of(RED, GREEN, BLUE),
                Stream.of(Band.values()).map(band -> corner(painter, band, 0)).toList());
        assertEquals(BLUE, painter.overview(100).getRGB(0, 0));
        assertEquals(WHITE, painter.render().getRGB(0, 0));
    }

    @Test
    void unnamedLayerStaysAboveTheOneBelowItUnlessItSaysOtherwise() throws Exception {
        var painter = new MapPainter(map(layer("Overworld", first(1))
                + layer("Over", first(2))
                + layer("Birds", first(3))
                + layer("name='Posts'", properties("band", "Sorted"), first(4))));
        assertEquals(
                List.of(RED, WHITE, BLUE),
                Stream.of(Band.values()).map(band -> corner(painter, band, 0)).toList());
    }

    @Test
    void tileObjectsOnTheFloorAreSortedByTheirFeetAndShareImages() throws Exception {
        var painter = new MapPainter(
                map(
                        layer("Ground", first(1))
                                + objects(
                                        "Trees",
                                        "<object gid='2' x='3.3' y='25'/><object gid='3' x='5' y='12'/><object gid='2' x='20.1' y='28.2'/>")));
        List<Sprite> sprites = painter.sorted(0, 0, 40, 30, 0);

        assertEquals(
                List.of("5,2,12", "3,15,25", "20,18,28"),
                sprites.stream()
                        .map(s -> s.x() + "," + s.y() + "," + Math.round(s.depth()))
                        .toList());
        assertSame(sprites.get(1).image(), sprites.get(2).image());
        assertSame(sprites.get(0).image(), painter.sorted(0, 0, 8, 8, 99).get(0).image());
        assertEquals(1, painter.sorted(0, 0, 8, 8, 0).size());
        assertTrue(painter.isEmpty(Band.OVERHEAD));
    }

    @Test
    void animationChangesOnlyWhereItIs() throws Exception {
        var painter = new MapPainter(map(BLINKS, layer("Ground", first(1))));

        assertEquals(
                List.of(GREEN, GREEN, BLUE, GREEN),
                Stream.of(0, 99, 100, 150)
                        .map(ms -> corner(painter, Band.GROUND, ms))
                        .toList());
        assertEquals(
                List.of(100L, 150L, 400L),
                Stream.of(0, 100, 301)
                        .map(ms -> painter.nextChange(Band.GROUND, 0, 0, 5, 5, ms))
                        .toList());
        assertEquals(Long.MAX_VALUE, painter.nextChange(Band.GROUND, 20, 0, 20, 30, 0));
    }

    @Test
    void frameWithNoDurationEndsTheAnimation() throws Exception {
        var painter = new MapPainter(map(BLINKS.replace("'50'", "'0'"), layer("Ground", first(1))));
        assertEquals(BLUE, corner(painter, Band.GROUND, 5_000));
        assertEquals(Long.MAX_VALUE, painter.nextChange(Band.GROUND, 0, 0, 5, 5, 100));
    }

    @ParameterizedTest
    @MethodSource("dev.ninegrid.map.OrientationsTest#grids")
    void chunksFitTogetherIntoTheWholePicture(String grid) throws Exception {
        var random = new Random(3);
        String csv = IntStream.range(0, 64)
                .mapToObj(i -> String.valueOf((long) random.nextInt(8) << 29 | random.nextInt(3)))
                .collect(Collectors.joining(","));
        GameMap map = new TestMaps()
                .image("big.png", 60, 44, (x, y) -> (x + y) % 7 == 0 ? 0 : 0xFF000000 | x << 18 | y << 10)
                .open(tmx(
                        grid + " width='8' height='8' tilewidth='16' tileheight='12'",
                        """
                        <tileset firstgid='1' tilewidth='30' tileheight='44'><tileoffset x='-9' y='7'/><image source='big.png'/></tileset>
                        <imagelayer repeatx='1' repeaty='1' offsetx='3'><image source='big.png'/></imagelayer>
                        <objectgroup><object gid='2' x='30' y='50' width='60' height='88' rotation='90'/></objectgroup>""" + layer("offsetx='-3.3' offsety='2' opacity='0.7'", properties("band", "ground"), csv)));
        var painter = new MapPainter(map);
        BufferedImage whole = painter.render();

        long differing = 0;
        for (int y = 0; y + 13 <= whole.getHeight(); y += 13) {
            for (int x = 0; x + 13 <= whole.getWidth(); x += 13) {
                int[] expected = pixels(whole.getSubimage(x, y, 13, 13));
                int[] chunk = pixels(painter.paint(Band.GROUND, x, y, 13, 13, 0));
                differing += IntStream.range(0, chunk.length)
                        .filter(i -> chunk[i] != expected[i])
                        .count();
            }
        }
        // Java2D may round a sample of a turned hexagon either way.
        assertTrue(differing <= (grid.contains("hexagonal") ? 5 : 0), differing + " pixels differ.");
    }

    @Test
    void imageLayerRepeatsBothWaysFromItsOffset() throws Exception {
        IntBinaryOperator pattern = (x, y) -> 0xFF000000 | x << 21 | y << 13;
        BufferedImage picture = new MapPainter(
                        new TestMaps()
                                .image("sky.png", 7, 3, pattern)
                                .open(
                                        tmx(
                                                ORTHOGONAL,
                                                "<imagelayer repeatx='1' offsetx='9' offsety='2'><image source='sky.png'/></imagelayer>")))
                .render();
        for (int y = 0; y < 8; y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                assertEquals(
                        y >= 2 && y < 5 ? pattern.applyAsInt(Math.floorMod(x - 9, 7), y - 2) : 0, picture.getRGB(x, y));
            }
        }
    }

    @Test
    void tileMayBeAPartOfItsImage() throws Exception {
        BufferedImage picture = new MapPainter(new TestMaps()
                        .open(tmx(
                                ORTHOGONAL,
                                "<tileset firstgid='1' tilewidth='10' tileheight='10'><tile id='5' x='17' y='0' width='6' height='4'><image source='t.png'/></tile></tileset>"
                                        + layer("Ground", first(6)))))
                .render();
        assertEquals(
                List.of(0, GREEN, BLUE, 0),
                List.of(picture.getRGB(0, 5), picture.getRGB(2, 6), picture.getRGB(3, 9), picture.getRGB(6, 9)));
    }

    @Test
    void tilesMayBeFittedToTheGrid() throws Exception {
        String wide =
                "<tileset firstgid='1' tilewidth='20' tileheight='10' tilerendersize='grid' fillmode='%s'><image source='t.png'/></tileset>"
                        + layer("Ground", first(1));
        BufferedImage stretched =
                new MapPainter(new TestMaps().open(tmx(ORTHOGONAL, wide.formatted("stretch")))).render();
        BufferedImage fitted =
                new MapPainter(new TestMaps().open(tmx(ORTHOGONAL, wide.formatted("preserve-aspect-fit")))).render();

        assertEquals(
                List.of(RED, GREEN, 0),
                List.of(stretched.getRGB(4, 0), stretched.getRGB(5, 9), stretched.getRGB(10, 5)));
        assertEquals(List.of(0, RED, 0), List.of(fitted.getRGB(4, 1), fitted.getRGB(4, 5), fitted.getRGB(4, 8)));
    }

    @Test
    void tintsMultiplyAndAColourKeyIsClear() throws Exception {
        GameMap map = new TestMaps()
                .open(tmx(
                        ORTHOGONAL + " backgroundcolor='#102030'",
                        tileset("").replace("<image", "<image trans='ff0000'") + "<group tintcolor='#ff8080'>"
                                + layer("tintcolor='#80ff80'", "", "1,4" + ",0".repeat(10)) + "</group>"));
        var painter = new MapPainter(map);

        assertEquals(
                List.of(0, 0xFF808040),
                List.of(painter.render().getRGB(0, 0), painter.render().getRGB(10, 0)));
        assertEquals(0xFF102030, painter.background());
    }

    @Test
    void greyImageKeepsItsShade() throws Exception {
        var grey = new BufferedImage(10, 10, BufferedImage.TYPE_BYTE_GRAY);
        grey.getRaster().setSample(0, 0, 0, 0x40);
        var sketch = new TestMaps();
        sketch.files.put("t.png", png(grey));
        assertEquals(0xFF404040, pixels(sketch.open(tmx(ORTHOGONAL, tileset("") + layer("Ground", first(1)))))[0]);
    }

    @Test
    void overviewKeepsTheProportions() throws Exception {
        BufferedImage overview = new MapPainter(map(layer("Ground", "1,1,3,3, 1,1,3,3, 0,0,0,0"))).overview(8);
        assertEquals(
                List.of(8, 6, RED, BLUE, 0),
                List.of(
                        overview.getWidth(),
                        overview.getHeight(),
                        overview.getRGB(0, 0),
                        overview.getRGB(7, 3),
                        overview.getRGB(7, 5)));
    }

    @Test
    void overviewBlendsTranslucentLayersAsTheExportDoes() throws Exception {
        var painter = new MapPainter(
                map(layer("Ground", first(1)) + layer("name='Glass' opacity='0.25'", "", "3,3" + ",0".repeat(10))));
        BufferedImage overview = painter.overview(20);
        BufferedImage export = painter.render();

        for (int x : new int[] {2, 7}) {
            for (int shift = 0; shift < 32; shift += 8) {
                assertEquals((export.getRGB(2 * x, 4) >> shift) & 0xFF, (overview.getRGB(x, 2) >> shift) & 0xFF, 1);
            }
        }
    }

    @Test
    void mapTooLargeForOneImageStillPaintsInParts() throws Exception {
        var painter = new MapPainter(new TestMaps()
                .open(tmx(
                        "width='10000' height='10000' tilewidth='32' tileheight='32'",
                        tileset("") + "<imagelayer repeatx='1' repeaty='1'><image source='t.png'/></imagelayer>")));

        assertEquals(
                GREEN, painter.paint(Band.GROUND, 300_010, 300_000, 4, 4, 0).getRGB(0, 0));
        assertEquals(64, painter.overview(64).getWidth());
        assertMentions(
                assertThrows(IllegalArgumentException.class, painter::render).getMessage(), "320000x320000");
    }

    @Test
    void blendModeIsDrawnAsNormalWithAWarning() throws MapException {
        String cells = "1,2,3,4,".repeat(3);
        GameMap map = map(layer("Floor", cells) + layer("name='Shade' mode='multiply'", "", "2,".repeat(12)));

        assertMentions(String.join(" ", map.warnings()), "'Shade' has the blend mode 'multiply'");
        assertEquals(GREEN, pixels(map)[0]);
    }
}
