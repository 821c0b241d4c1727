package dev.ninegrid.map.write;

import static dev.ninegrid.map.testing.TestMaps.GREEN;
import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapFuzzer;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.Portal;
import dev.ninegrid.map.Projection;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.testing.PublicMaps;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ClientMapTest {
    private static final String FLOOR = layer("Floor", "1,2,3,4,".repeat(3));
    private static final int LONGEST_SIDE_COMPARED = 768;

    /** Fails unless a client would walk and draw the map exactly as its source says. */
    static GameMap assertPlaysAlike(GameMap server) throws MapException {
        GameMap client = Maps.open(ClientMap.of(server));

        assertEquals(List.of(), client.warnings());
        assertEquals(server.name(), client.name());
        assertEquals(server.bounds(), client.bounds());
        assertEquals(server.walls(), client.walls());
        assertEquals(server.cellSize(), client.cellSize());
        assertEquals(server.unitRadius(), client.unitRadius());
        assertEquals(layoutOf(server.projection()), layoutOf(client.projection()));
        assertEquals(List.of(), client.areas());
        assertEquals(List.of(), client.spawnAreas());

        var original = new MapPainter(server);
        var copy = new MapPainter(client);
        int width = Math.min(LONGEST_SIDE_COMPARED, server.projection().pixelWidth());
        int height = Math.min(LONGEST_SIDE_COMPARED, server.projection().pixelHeight());
        int x = (server.projection().pixelWidth() - width) / 2;
        int y = (server.projection().pixelHeight() - height) / 2;
        for (MapPainter.Band band : MapPainter.Band.values()) {
            long change = original.nextChange(band, x, y, width, height, 0);
            assertEquals(change, copy.nextChange(band, x, y, width, height, 0));
            for (long timeMs : change == Long.MAX_VALUE ? List.of(0L) : List.of(0L, change)) {
                assertArrayEquals(
                        pixels(original.paint(band, x, y, width, height, timeMs)),
                        pixels(copy.paint(band, x, y, width, height, timeMs)),
                        band + " at " + timeMs + " ms");
            }
        }
        assertEquals(depthsOf(original, x, y, width, height), depthsOf(copy, x, y, width, height));
        assertEquals(original.background(), copy.background());
        assertArrayEquals(pixels(original.overview(128)), pixels(copy.overview(128)));
        return client;
    }

    private static List<Object> layoutOf(Projection projection) {
        Position point = Position.ofTiles(3, 7);
        return List.of(
                projection.pixelWidth(), projection.pixelHeight(), projection.pixelX(point), projection.pixelY(point));
    }

    private static List<Double> depthsOf(MapPainter painter, int x, int y, int width, int height) {
        return painter.sorted(x, y, width, height, 0).stream()
                .map(MapPainter.Sprite::depth)
                .toList();
    }

    private static void assertSameFiles(GameMap expected, GameMap actual) {
        MapBundle first = ClientMap.of(expected);
        MapBundle second = ClientMap.of(actual);
        assertEquals(first.names(), second.names());
        assertEquals(new String(first.read(first.main()), UTF_8), new String(second.read(second.main()), UTF_8));
        first.names().forEach(name -> assertArrayEquals(first.read(name), second.read(name), name));
    }

    @Test
    void publicMapsPlayAlike() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(PublicMaps.file(""))) {
            files = all.filter(file -> file.toString().matches(".*(\\.tmx|\\.map|map\\.json)"))
                    .filter(file -> !file.endsWith("tiled_oblique.tmx")) // Its orientation is refused.
                    .toList();
        }

        assertTrue(files.size() >= 30, files.toString());
        assertAll(files.stream()
                .map(file -> () -> assertDoesNotThrow(() -> assertPlaysAlike(Maps.open(file)), file.toString())));
    }

    @ParameterizedTest
    @MethodSource("dev.ninegrid.map.MapFuzzer#seeds")
    void everyFormatAndOrientationPlaysAlike(byte[] seed) throws MapException {
        assertPlaysAlike(MapFuzzer.open(seed));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orientation='orthogonal' renderorder='left-up' tilewidth='7' tileheight='13'",
                "orientation='orthogonal' tilewidth='1' tileheight='4096'",
                "orientation='isometric' tilewidth='33' tileheight='17'",
                "orientation='staggered' staggeraxis='x' staggerindex='even' tilewidth='31' tileheight='15'",
                "orientation='hexagonal' tilewidth='14' tileheight='33' hexsidelength='33'",
                "orientation='hexagonal' staggeraxis='x' tilewidth='33' tileheight='14' hexsidelength='11'"
            })
    void oddSizesAndTurnedWallsComeOutExactly(String grid) throws MapException {
        String tiles = "<tile id='1'><objectgroup><object x='1.3' y='2.7' width='5.1' height='3.3' rotation='17'>"
                + "<ellipse/></object></objectgroup></tile><tile id='2'>" + properties("collides", "true") + "</tile>";
        String content = tileset(tiles)
                + layer("offsetx='0.37' offsety='-4.1'", "", "1,2,3,4,2684354562,1073741826,3,3,0,0,3,2")
                + objects(
                        "Collision",
                        "<object x='3.14159' y='2.71828' width='9.9' height='7.7' rotation='33.3'><capsule/></object>"
                                + "<object gid='2' x='21.5' y='19.25' width='13' height='6' rotation='-70'/>"
                                + "<object x='5.55' y='6.66'><point/></object>");

        assertPlaysAlike(new TestMaps().open(tmx(grid + " width='4' height='3'", content)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orthogonal", "isometric"})
    void layersThatAreNotSentStillSetTheMapsSize(String orientation) throws MapException {
        String chunk = "<data encoding='csv'><chunk x='%d' y='%d' width='1' height='1'>1</chunk></data>";
        String content = tileset("") + "<layer>" + chunk.formatted(1, 1) + "</layer>"
                + "<layer visible='0' offsetx='-25.5' offsety='40'>" + chunk.formatted(-40, 70) + "</layer>";

        assertPlaysAlike(
                new TestMaps().open(tmx(ORTHOGONAL.replace("orthogonal", orientation) + " infinite='1'", content)));
    }

    @Test
    void missingImageIsDrawnAlikeWithoutItsName() throws MapException {
        String content =
                tileset("").replace("t.png", "gone.png") + layer("tintcolor='#8080ff'", "", "1,2,0,4,".repeat(3));

        assertPlaysAlike(new TestMaps().open(tmx(ORTHOGONAL, content)));
    }

    @Test
    void whatIsNeitherDrawnNorBlocksChangesNoByte() throws MapException {
        String secret = properties("answer", "42");
        String plain = tileset("") + FLOOR + objects("", "<object gid='2' x='5' y='15'/>");
        String embedded = Base64.getEncoder().encodeToString(TestMaps.png(3, 3, (x, y) -> GREEN));
        String full = "<!-- A note. -->" + secret
                + "<tileset firstgid='1' name='boss' tilewidth='10' tileheight='10'><image source='boss.png'/></tileset>"
                + "<tileset firstgid='10' source='sets/named.tsj'/>"
                + "<group name='Quest'>" + secret
                + layer("name='Trap floor' class='trap'", secret, "10,11,12,13,".repeat(3))
                + "</group>"
                + layer("visible='0'", "", "1,".repeat(12))
                + layer("opacity='0'", "", "1,".repeat(12))
                + layer("tintcolor='#00ffffff'", "", "1,".repeat(12))
                + "<group visible='0'><imagelayer><image><data encoding='base64'>" + embedded
                + "</data></image></imagelayer></group>"
                + objects("Spawn", "<object x='1' y='1'/>")
                + objects(
                        "Loot",
                        "<object id='9' template='chest.tx' x='5' y='15'/><object gid='1' visible='0'/>"
                                + "<object gid='1' opacity='0'/><object name='riddle' type='quest' width='9' height='9'/>"
                                + "<object visible='0' width='30' height='20'><text>Dig here</text></object>"
                                + "<object visible='0' width='5' height='5'>" + properties("dest_map", "vault")
                                + "</object>");
        var sketch = new TestMaps()
                .image("boss.png", 10, 10, (x, y) -> GREEN)
                .file("sets/named.tsj", """
                        {"type":"tileset","name":"dungeon","tilewidth":10,"tileheight":10,"image":"../t.png",
                         "tiles":[{"id":1,"type":"mimic","properties":[{"name":"damage","value":9}]}]}""")
                .file(
                        "chest.tx",
                        "<template><tileset firstgid='1' source='sets/named.tsj'/><object name='chest' gid='2'>"
                                + secret + "</object></template>");

        assertSameFiles(new TestMaps().open(tmx(ORTHOGONAL, plain)), sketch.open(tmx(ORTHOGONAL, full)));
    }

    @Test
    void collisionLayerTellsOnlyWhereItsWallsAre() throws MapException {

        GameMap painted = TestMaps.map(FLOOR + layer("Collision", "1,2,3,4,0,0,0,0,2147483649,0,0,2"));
        GameMap marked = TestMaps.map(
                FLOOR + layer("name='Bars' visible='0'", properties("collides", "true"), "3,3,3,3,0,0,0,0,3,0,0,3"));

        assertSameFiles(painted, marked);
        assertEquals(3, assertPlaysAlike(painted).walls().size());
    }

    @Test
    void portalKeepsItsOutlineAndLabelAndNothingElse() throws MapException {
        GameMap server = TestMaps.map("<objectgroup visible='0'><object name='vault door' x='10' width='5' height='20'>"
                + properties("dest_map", "vault", "dest_x", "3", "dest_y", "4", "map_label", "Down &amp; out")
                + "</object></objectgroup>");

        assertEquals(
                List.of(new Portal("", server.portals().get(0).area(), "", null, "Down & out")),
                assertPlaysAlike(server).portals());
    }

    @Test
    void gridMapDoesNotTellLettersApartThatLookAndBlockAlike() throws MapException {
        String header = "type octile\nheight 1\nwidth 4\nmap\n";

        assertSameFiles(new TestMaps().open(header + "..@@"), new TestMaps().open(header + ".GOX"));
    }

    @Test
    void mapThatNoClientCouldOpenIsRefusedWithTheLimit() throws MapException {
        GameMap drawnAndBlocking = TestMaps.map(
                layer("", properties("collides", "true"), "1,".repeat(12)).repeat(513));

        assertMentions(
                assertThrows(IllegalArgumentException.class, () -> ClientMap.of(drawnAndBlocking))
                        .getMessage(),
                "m.tmx, as written for clients",
                "1,024 layers",
                "Merge");
    }
}
