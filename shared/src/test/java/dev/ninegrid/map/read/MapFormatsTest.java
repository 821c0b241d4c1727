package dev.ninegrid.map.read;

import static dev.ninegrid.map.testing.TestMaps.BLUE;
import static dev.ninegrid.map.testing.TestMaps.GREEN;
import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.covering;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.packed;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.awt.image.BufferedImage;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a map is saved, it is the same map. */
class MapFormatsTest {
    private static final String CSV = "1,2,3,4, 0,2147483650,0,0, 4,0,0,1";
    private static final String PLAIN = tmx(ORTHOGONAL, tileset("") + layer("Collision", CSV));
    private static final String JSON_SIZE =
            "'orientation':'orthogonal','width':4,'height':3,'tilewidth':10,'tileheight':10";
    private static final String GRID = "type octile\nheight 2\nwidth 4\nmap\n.GT@\nSW.O\n";

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    private static void assertSameMap(GameMap expected, GameMap actual) {
        assertEquals(expected.bounds(), actual.bounds());
        assertEquals(expected.walls(), actual.walls());
        assertArrayEquals(pixels(expected), pixels(actual));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "zlib", "gzip", "zstd"})
    void base64InXmlAndJson(String compression) throws Exception {
        var raw = ByteBuffer.allocate(48).order(ByteOrder.LITTLE_ENDIAN);
        Stream.of(CSV.split(",", -1)).forEach(gid -> raw.putInt(Integer.parseUnsignedInt(gid.strip())));
        String data = packed(compression, raw.array());

        assertSameMap(
                new TestMaps().open(PLAIN),
                map("<layer name='Collision'><data encoding='base64' compression='" + compression + "'>\n  " + data
                        + "\n</data></layer>"));
        assertSameMap(
                new TestMaps().open(PLAIN),
                new TestMaps()
                        .open(json("{" + JSON_SIZE
                                + ",'layers':[{'type':'tilelayer','name':'Collision','encoding':'base64','compression':'"
                                + compression + "','data':'" + data
                                + "'}],'tilesets':[{'firstgid':1,'tilewidth':10,'tileheight':10,'image':'t.png'}]}")));
    }

    @Test
    void oneElementForEachCell() throws Exception {
        String tiles = Stream.of(CSV.split(",", -1))
                .map(gid -> gid.strip().equals("0") ? "<tile/>\n" : "<tile gid='" + gid.strip() + "'/>\n")
                .collect(Collectors.joining());
        assertSameMap(new TestMaps().open(PLAIN), map("<layer name='Collision'><data>" + tiles + "</data></layer>"));
    }

    @Test
    void lineEndsByteOrderMarksAndLetterCaseMakeNoDifference() throws Exception {
        GameMap plain = new TestMaps().open(PLAIN);
        assertSameMap(
                plain, new TestMaps().open("\uFEFF" + PLAIN.replace(", ", ",\n").replace("\n", "\r\n")));
        assertSameMap(plain, new TestMaps().open(PLAIN.getBytes(StandardCharsets.UTF_16)));
        assertSameMap(
                plain,
                new TestMaps().open(PLAIN.replace("orthogonal", "Orthogonal").replace("Collision", " COLLISIONS ")));
        assertSameMap(
                new TestMaps().open(GRID),
                new TestMaps().open("\uFEFF" + GRID.toUpperCase(Locale.ROOT).replace("\n", " \r\n\r\n")));
    }

    @Test
    void doctypeIsAcceptedAndNeverFetched() throws Exception {
        try (var server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            server.configureBlocking(false);
            String doctype =
                    "<!DOCTYPE map SYSTEM 'http://127.0.0.1:" + server.socket().getLocalPort() + "/map.dtd'>";
            assertSameMap(new TestMaps().open(PLAIN), new TestMaps().open(doctype + PLAIN));
            assertNull(server.accept());
        }
    }

    @Test
    void xmlAndJsonFilesMix() throws Exception {
        GameMap map = new TestMaps()
                .file("sets/t.tsj", json("""
                        {'type':'tileset','tilewidth':10,'tileheight':10,'image':'../t.png','tiles':[{'id':1,
                         'objectgroup':{'objects':[{'x':1,'y':2,'polygon':[{'x':0,'y':0},{'x':4,'y':0},{'x':0,'y':5}]}]}}]}"""))
                .file(
                        "parts/bush.tx",
                        "<template><tileset firstgid='7' source='../sets/t.tsj'/><object gid='8' width='20' height='20'/></template>")
                .open(
                        json(
                                "{" + JSON_SIZE
                                        + ",'layers':[{'type':'objectgroup','objects':[{'template':'parts/bush.tx','x':10,'y':30}]}]}"));

        assertEquals(List.of(new Bounds(1200, 1400, 2000, 2400)), boxes(map.walls()));
        assertEquals(GREEN, new MapPainter(map).render().getRGB(29, 10));
    }

    @Test
    void objectOverridesItsTemplate() throws Exception {
        GameMap map = new TestMaps()
                .file(
                        "wall.tj",
                        json(
                                "{'type':'template','object':{'width':10,'height':5,'properties':[{'name':'collides','value':true}]}}"))
                .open(tmx(ORTHOGONAL, objects("Things", """
                        <object template='wall.tj' x='10'/>
                        <object template='wall.tj' y='10' width='30'/>
                        <object template='wall.tj'>%s</object>""".formatted(properties("collides", "false")))));

        assertEquals(List.of(new Bounds(1000, 0, 2000, 500), new Bounds(0, 1000, 3000, 1500)), boxes(map.walls()));
    }

    @Test
    void jsonFromBeforeTiled12() throws Exception {
        GameMap map = new TestMaps().open(json("{" + JSON_SIZE + """
                ,'properties':{'cellSize':'16'},'layers':[{'type':'tilelayer','data':[0,2,1,0,0,0,0,0,0,0,0,0]}],
                'tilesets':[{'firstgid':1,'tilewidth':10,'tileheight':10,'image':'t.png',
                  'tileproperties':{'1':{'collides':true}},'tiles':{'1':{'terrain':[0,0,0,0]}}}]}"""));

        assertEquals(16_000, map.cellSize());
        assertEquals(List.of(new Bounds(1000, 0, 2000, 1000)), boxes(map.walls()));
    }

    @Test
    void infiniteMapTakesItsBoundsFromItsChunks() throws Exception {
        GameMap map = new TestMaps().open(tmx(ORTHOGONAL + " infinite='1'", tileset("") + """
                <layer name='Empty'><data encoding='csv'/></layer>
                <layer name='Collision'><data encoding='csv'>
                  <chunk x='-18' y='-1' width='4' height='1'>0,3,3,0</chunk><chunk x='0' y='0' width='1' height='1'>1</chunk>
                </data></layer>"""));

        assertEquals(new Bounds(-32_000, -16_000, 16_000, 16_000), map.bounds());
        assertEquals(List.of(new Bounds(-17_000, -1000, -15_000, 0), new Bounds(0, 0, 1000, 1000)), boxes(map.walls()));
        assertEquals(new Position(-16_500, -500), map.projection().toWorld(155, 155));
        assertEquals(BLUE, new MapPainter(map).render().getRGB(155, 155));
    }

    @Test
    void movingAiMapIsOpenOnlyAtDotGAndS() throws Exception {
        GameMap map = new TestMaps().open(GRID);
        BufferedImage picture = new MapPainter(map).render();

        assertEquals(new Bounds(0, 0, 4000, 2000), map.bounds());
        String blocked = IntStream.range(0, 8)
                .mapToObj(i ->
                        String.valueOf(covering(map.walls(), Position.ofTiles(i % 4 + 0.5, Math.floorDiv(i, 4) + 0.5))))
                .collect(Collectors.joining());
        assertEquals("0011" + "0101", blocked);
        assertEquals(picture.getRGB(0, 0), picture.getRGB(8, 0));
        assertNotEquals(picture.getRGB(0, 0), picture.getRGB(24, 0));
    }
}
