package dev.ninegrid.map.read;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapFuzzer;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault is refused with its file, its place and its cause. */
class BadMapsTest {
    private static final String GOOD = tmx(ORTHOGONAL, tileset("") + layer("Ground", "1,1,1,1, 1,1,1,1, 1,1,1,2"));
    private static final String JSON = """
            {"orientation":"orthogonal","width":2,"height":1,"tilewidth":10,"tileheight":10,
             "layers":[{"type":"tilelayer","name":"Ground","data":[0,0]}]}""";

    private static void assertRefused(String map, String... parts) {
        String message =
                assertThrows(MapException.class, () -> new TestMaps().open(map)).getMessage();
        assertMentions(message, "m.tmx");
        assertMentions(message, parts);
    }

    private static String base64Layer(String compression, String data) {
        return tmx(
                ORTHOGONAL,
                "<layer name='Ground'><data encoding='base64' compression='" + compression + "'>" + data
                        + "</data></layer>");
    }

    @ParameterizedTest
    @MethodSource("dev.ninegrid.map.MapFuzzer#seeds")
    void fuzzersSeedOpensOrIsRefused(byte[] seed) {
        new MapFuzzer().opensOrRefuses(seed);
    }

    @Test
    void fileCutShortAnywhere() {
        for (String whole : List.of(GOOD, JSON, "type octile\nheight 2\nwidth 2\nmap\n..\n..")) {
            for (int length = 0; length < whole.length(); length++) {
                assertRefused(whole.substring(0, length), ", line ");
            }
        }
    }

    @Test
    void missingTilesetOrTemplate() {
        assertRefused(
                tmx(ORTHOGONAL, "<tileset firstgid='1' source='sets/gone.tsx'/>"),
                "line 2",
                "'sets/gone.tsx' was not found");
        assertRefused(
                tmx(ORTHOGONAL, objects("Things", "<object template='gone.tx'/>")),
                "line 2",
                "template 'gone.tx' was not found");
    }

    @Test
    void gidWithNoTile() {
        assertRefused(
                GOOD.replace(",2<", ",5<"),
                "line 3",
                "cell (3, 2) of layer 'Ground'",
                "gid 5",
                "tileset 't' has no tile 4");
        assertRefused(JSON.replace("0,0]", "0,9]"), "line 2", "cell (1, 0)", "gid 9");
        assertRefused(tmx(ORTHOGONAL, objects("Things", "<object id='12' gid='3'/>")), "object 12 has gid 3");
        assertRefused(
                GOOD.replace("</tileset>", "<tile id='0'><animation><frame tileid='8'/></animation></tile></tileset>"),
                "shows tile 8");
    }

    @Test
    void wrongLengthOfData() throws Exception {
        assertRefused(GOOD.replace(",2<", "<"), "line 3", "layer 'Ground' needs 12 cells", "holds 11");
        assertRefused(GOOD.replace(",2<", ",2,2<"), "holds more");
        assertRefused(base64Layer("zlib", TestMaps.packed("zlib", new byte[40])), "holds 10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zlib", "gzip", "zstd"})
    void packedDataThatIsDamagedOrFarTooLong(String compression) throws Exception {
        assertRefused(base64Layer(compression, "AAECAwQFBgcICQ=="), compression + " data of layer 'Ground' is damaged");
        assertRefused(base64Layer(compression, TestMaps.packed(compression, new byte[1 << 24])), "holds more");
    }

    @Test
    void valuesThatMakeNoSense() {
        assertRefused(GOOD.replace("orthogonal", "oblique"), "orientation is 'oblique'", "hexagonal");
        assertRefused(GOOD.replace("'csv'", "'hex'"), "encoding is 'hex'");
        assertRefused(GOOD.replace(",2<", ",-2<"), "'-2' in column 3, row 2");
        assertRefused(base64Layer("", "a*b"), "not valid base64");
        assertRefused(tmx(ORTHOGONAL, objects("Things", "<object x='1,5'/>")), "x is '1,5'");
        assertRefused(tmx(ORTHOGONAL, objects("Things", "<object><polygon points='0,0 NaN,1'/></object>")), "'NaN,1'");
        assertRefused(tmx(ORTHOGONAL, properties("unitRadius", "0,3")), "line 2", "'unitRadius' is '0,3'");
        assertRefused(tmx(ORTHOGONAL, layer("", properties("collides", "maybe"), "0,".repeat(12))), "true or false");
        assertRefused(
                tmx(ORTHOGONAL, objects("", "<object>" + properties("dest_map", "a", "dest_x", "1") + "</object>")),
                "dest_y");
        assertRefused(tileset(""), "this is a tileset, not a map");
        assertRefused("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", "line 6", "row 1 has 3 cells");
    }

    @Test
    void mapsOwnTextCannotSteerATerminal() {
        assertRefused(JSON.replace("orthogonal", "\\u001b[2J"), "'?[2J'");
    }

    @Test
    void pastALimit() {
        assertRefused(GOOD.replace("width='4'", "width='10001'"), "from 1 to 10,000");
        assertRefused(
                tmx("width='8000' height='8000' tilewidth='1' tileheight='1'", layer("A", "") + layer("B", "")),
                "67,108,864 cells");
        assertRefused("type octile\nheight 10000\nwidth 10000\nmap\n", "67,108,864 cells");
        assertRefused(tmx(ORTHOGONAL, "<group>".repeat(100_000)), "limit of 64 levels");
        assertRefused("{" + "\"layers\":[{".repeat(100_000), "limit of 64 levels");
        assertRefused(tmx(ORTHOGONAL, "<group/>".repeat(1_025)), "1,024 layers");
        assertRefused(tmx(ORTHOGONAL, "<a b='' c='' d='' e=''/>".repeat(400_001)), "2,000,000 elements");
        assertRefused("<!DOCTYPE map [<!ENTITY a 'b'>]>" + GOOD, "DOCTYPE declares 'a'");
        String chunk = "<chunk x='%d' y='0' width='1' height='1'>1</chunk>";
        assertRefused(
                tmx(
                        ORTHOGONAL + " infinite='1'",
                        tileset("") + layer("Far", chunk.formatted(0) + chunk.formatted(20_000))),
                "stray tiles");
    }

    @Test
    void tooManyCornersInWalls() {
        String detailed = "<tile id='0'><objectgroup><object><polygon points='" + "1,2 ".repeat(400_000)
                + "'/></object></objectgroup></tile>";
        assertRefused(GOOD.replace("</tileset>", detailed + "</tileset>"), "line 3", "4,000,000 corners");
    }

    @Test
    void imageTooLargeIsRefusedFromItsHeader() {
        var sketch = new TestMaps().image("t.png", 16_385, 1, (x, y) -> RED);
        assertMentions(assertThrows(MapException.class, () -> sketch.open(GOOD)).getMessage(), "16385x1", "16,384");
    }

    @Test
    void halfWrittenImageIsAWarningAndDrawsAsAMarker() throws Exception {
        var sketch = new TestMaps();
        sketch.files.compute("t.png", (name, png) -> Arrays.copyOf(png, png.length - 20));
        GameMap map = sketch.open(GOOD);

        assertMentions(map.warnings().get(0), "'t.png' is damaged or cut short");
        assertEquals(0xFF, pixels(map)[0] >>> 24);
    }

    @Test
    void tileWhoseShapeIsATemplateOfItselfEnds() throws Exception {
        GameMap map = new TestMaps()
                .file("t.tsx", tileset("<tile id='0'><objectgroup><object template='loop.tx'/></objectgroup></tile>"))
                .file(
                        "loop.tx",
                        "<template><tileset firstgid='1' source='t.tsx'/><object template='loop.tx' gid='1' width='5' height='5'/></template>")
                .open(tmx(ORTHOGONAL, objects("Things", "<object template='loop.tx'/>")));
        assertEquals(1, map.walls().size());
    }

    @Test
    void pathThatIsNoFile(@TempDir Path folder) {
        assertMentions(assertThrows(MapException.class, () -> Maps.open(folder)).getMessage(), "is a folder");
        assertMentions(
                assertThrows(MapException.class, () -> Maps.open(folder.resolve("gone.tmx")))
                        .getMessage(),
                "gone.tmx",
                "was not found");
    }
}
