package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.draw.LayerPlane;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.font.FontRenderContext;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fonts differ between machines, so these tests look at where the ink is, and not at its exact shape. */
class TextObjectsTest {
    private static final String SIZE = " width='20' height='20' tilewidth='10' tileheight='10'";
    private static final String BOX = "x='20' y='30' width='120' height='90'";
    private static final String SENTENCE = "AVATAR To the inn and on to the mill by the river";

    private static String text(String object, String style, String content) {
        return "<object " + object + "><text " + style + ">" + content + "</text></object>";
    }

    private static GameMap map(String layers) throws MapException {
        return new TestMaps().open(tmx("orientation='orthogonal'" + SIZE, tileset("") + layers));
    }

    private static GameMap sign(String style, String content) throws MapException {
        return map(objects("Signs", text(BOX, style, content)));
    }

    private static boolean hasMonospacedFont() {
        var font = new Font(Font.MONOSPACED, Font.PLAIN, 16);
        var context = new FontRenderContext(null, false, false);
        return font.getStringBounds("i", context).getWidth()
                == font.getStringBounds("M", context).getWidth();
    }

    private static Rectangle ink(GameMap map) {
        return ink(new MapPainter(map).render());
    }

    private static Rectangle ink(BufferedImage image) {
        var ink = new Rectangle(0, 0, -1, -1);
        int[] pixels = pixels(image);
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i] >>> 24 != 0) {
                ink.add(new Rectangle(i % image.getWidth(), i / image.getWidth(), 1, 1));
            }
        }
        return ink;
    }

    @ParameterizedTest
    @CsvSource({"left,top,0,0", "center,center,0.5,0.5", "right,bottom,1,1", "justify,bottom,0,1"})
    void isAlignedInItsBox(String horizontal, String vertical, double across, double down) throws MapException {
        Rectangle ink = ink(sign("halign='" + horizontal + "' valign='" + vertical + "'", "Hg"));

        assertEquals(20 + 120 * across, ink.x + ink.width * across, 3);
        assertEquals(30 + 90 * down, ink.y + ink.height * down, 7);
    }

    @Test
    void wrapsOnlyWhenAskedAndIsClippedToItsBox() throws MapException {
        Rectangle oneLine = ink(sign("", SENTENCE));
        Rectangle wrapped = ink(sign("wrap='1'", SENTENCE.repeat(9)));
        Rectangle longWord = ink(sign("wrap='1'", "M".repeat(20)));

        assertTrue(oneLine.height < 20 && oneLine.getMaxX() <= 140, oneLine.toString());
        assertTrue(wrapped.height > 70 && new Rectangle(20, 30, 120, 90).contains(wrapped), wrapped.toString());
        assertTrue(longWord.height > 25, longWord.toString());
        assertTrue(ink(sign("", "a\n\nb")).height > 40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bold='1'",
                "italic='1'",
                "underline='1'",
                "strikeout='1'",
                "kerning='0'",
                "pixelsize='17'",
                "fontfamily='Monospace'",
                "halign='justify'",
                "valign='bottom'",
                "color='#80102030'"
            })
    void eachStyleShowsAndReachesClients(String style) throws MapException {
        assumeTrue(!style.contains("Monospace") || hasMonospacedFont(), "Java finds no monospaced font here.");
        GameMap styled = sign("wrap='1' " + style, SENTENCE);

        assertFalse(Arrays.equals(pixels(sign("wrap='1'", SENTENCE)), pixels(styled)));
        assertArrayEquals(pixels(styled), pixels(Maps.open(ClientMap.of(styled))));
    }

    @Test
    void opacitiesMultiplyAndTintIsNotApplied() throws MapException {
        GameMap map = map("<objectgroup opacity='0.5' tintcolor='#00ff00'>"
                + text(BOX + " opacity='0.5'", "pixelsize='60' color='#80ff0000'", "H") + "</objectgroup>");

        int strongest = Arrays.stream(pixels(map)).max().orElseThrow();
        assertEquals(32, strongest >>> 24, 1);
        assertEquals(0xFF0000, strongest & 0xFFFFFF);
    }

    @Test
    void turnsAroundItsTopLeftCorner() throws MapException {
        Rectangle upright = ink(sign("", "HHH"));
        Rectangle turned = ink(map(objects("", text(BOX + " rotation='90'", "", "HHH"))));

        assertEquals(20 - (upright.getMaxY() - 30), turned.x, 1);
        assertEquals(30 + upright.x - 20, turned.y, 1);
        assertEquals(upright.width, turned.height, 1);
    }

    @ParameterizedTest
    @CsvSource({"isometric,95,25", "staggered,20,30", "hexagonal,20,30"})
    void staysUprightOnEveryGrid(String orientation, int x, int y) throws MapException {
        Rectangle expected = ink(sign("", "Inn"));
        expected.translate(x - 20, y - 30);

        String map = tmx("orientation='" + orientation + "'" + SIZE, objects("", text(BOX, "", "Inn")));
        assertEquals(expected, ink(new TestMaps().open(map)));
    }

    @Test
    void comesFromJsonAndFromTemplates() throws MapException {
        GameMap map = new TestMaps()
                .file(
                        "sign.tx",
                        "<template>" + text("width='120' height='45'", "bold='1'", "A &amp; B") + "</template>")
                .open("""
                        {"orientation":"orthogonal","width":20,"height":20,"tilewidth":10,"tileheight":10,"layers":[
                         {"type":"objectgroup","objects":[{"template":"sign.tx","x":20,"y":30},
                          {"template":"sign.tx","x":20,"y":80,"text":{"text":"<C>\\u0000\\r\\nD","color":"#ff0000"}}]}]}""");
        GameMap plain = map(objects(
                "",
                text("x='20' y='30' width='120' height='45'", "bold='1'", "A &amp; B")
                        + text("x='20' y='80' width='120' height='45'", "color='#ff0000'", "&lt;C>\nD")));

        assertArrayEquals(pixels(plain), pixels(map));
        assertArrayEquals(pixels(plain), pixels(Maps.open(ClientMap.of(map))));
    }

    @Test
    void characterThatTheFontLacksComesFromAnother() throws MapException {
        Font[] installed = GraphicsEnvironment.getLocalGraphicsEnvironment().getAllFonts();
        String family = Arrays.stream(installed)
                .filter(font -> font.canDisplay('a') && !font.canDisplay('א'))
                .map(Font::getFamily)
                .findFirst()
                .orElse("");
        assumeTrue(!family.isEmpty() && Arrays.stream(installed).anyMatch(font -> font.canDisplay('א')));
        String style = "fontfamily='" + family + "'";

        // Without a fallback, both letters would be the same empty box.
        assertFalse(Arrays.equals(pixels(sign(style, "aא")), pixels(sign(style, "aש"))));
    }

    @Test
    void sortedTextStandsWithTheSignUnderIt() throws MapException {
        GameMap map = map(objects("Fringe", "<object gid='1' x='10' y='150' width='150' height='150'/>")
                + objects("Labels", text(BOX, "", "Inn"))
                + objects("Bushes", "<object gid='2' x='20' y='160' width='10' height='100'/>"));

        List<MapPainter.Sprite> sprites = new MapPainter(map).sorted(0, 0, 200, 200, 0);

        assertEquals(RED, sprites.get(0).image().getRGB(0, 0));
        assertEquals(120, sprites.get(1).image().getWidth());
        assertEquals(
                List.of(150.0, 150.0, 160.0),
                sprites.stream().map(MapPainter.Sprite::depth).toList());
    }

    @Test
    void isPaintedAtTheScaleOfTheScreenWithNoSeam() throws MapException {
        LayerPlane plane = new MapPainter(map(objects("Overhead", text(BOX, "", "WAY OUT"))))
                .planes(Band.OVERHEAD)
                .get(0);

        BufferedImage whole = plane.paint(new Rectangle(0, 0, 150, 60), 3, 0);
        BufferedImage part = plane.paint(new Rectangle(45, 0, 105, 60), 3, 0);

        assertEquals(3 * ink(sign("", "WAY OUT")).width, ink(whole).width, 6);
        assertArrayEquals(pixels(whole.getSubimage(135, 0, 315, 180)), pixels(part));
    }

    @Test
    void limitsAreNamed() {
        assertMentions(
                assertThrows(MapException.class, () -> sign("", "a".repeat(65_537)))
                        .getMessage(),
                "65,536",
                "Split");
        assertMentions(
                assertThrows(MapException.class, () -> sign("pixelsize='4097'", "a"))
                        .getMessage(),
                "pixelsize",
                "4,096");
        var sketch = new TestMaps().file("long.tx", "<template>" + text("", "", "a".repeat(65_536)) + "</template>");
        String many = tmx("orientation='orthogonal'" + SIZE, objects("", "<object template='long.tx'/>".repeat(62)));
        assertMentions(assertThrows(MapException.class, () -> sketch.open(many)).getMessage(), "4,000,000");
    }
}
