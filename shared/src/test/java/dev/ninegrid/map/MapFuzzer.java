package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.testing.TestMaps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a server sends, it is refused with a message or it opens and draws. docs/maps.md has the command.
 *
 * <p>The name keeps it out of ordinary builds, where Jazzer's agent would watch every other test too. {@link
 * BadMapsTest} runs the seeds there, and is the place for what it finds.
 */
public class MapFuzzer {
    /** An input is these files in turn, with a line of "=" between them. */
    private static final List<String> NAMES = List.of("m", "set", "part", "i");

    private static final String BETWEEN = "\n=\n";
    private static final byte[] SHEET = new TestMaps().files.get("t.png");

    static Stream<byte[]> seeds() throws IOException {
        String tiles = "<tile id='0'>" + properties("collides", "true")
                + "<animation><frame tileid='1' duration='9'/></animation>"
                + "<objectgroup><object template='part' x='1'/><object width='3' height='4'><ellipse/></object></objectgroup></tile>";
        String layers = "<tileset firstgid='1' source='set'/>" + properties("cellSize", "8")
                + "<group offsetx='3' opacity='0.5' tintcolor='#80ff80'>"
                + layer("Fringe", "1,2,3,4,0,0,0,2684354561,1,1,1,1") + "</group>"
                + objects(
                        "Collision",
                        "<object gid='2' x='4' y='9' rotation='30'/><object><polyline points='0,0 4,5'/>"
                                + properties("dest_map", "a", "dest_x", "1", "dest_y", "2")
                                + "</object><object template='part'/>")
                + "<imagelayer repeatx='1'><image source='i' trans='ff0000'/></imagelayer>";
        String others = BETWEEN
                + tileset("<tileoffset x='1' y='2'/><grid orientation='isometric' width='8' height='4'/>" + tiles)
                + BETWEEN
                + "<template><tileset firstgid='1' source='set'/><object gid='3' width='5' height='5'/></template>"
                + BETWEEN + new String(SHEET, ISO_8859_1);
        List<String> seeds = new ArrayList<>();
        OrientationsTest.grids()
                .forEach(grid ->
                        seeds.add(tmx(grid + " width='4' height='3' tilewidth='10' tileheight='10'", layers) + others));
        for (String compression : List.of("", "zlib", "gzip", "zstd")) {
            seeds.add(tmx(
                    ORTHOGONAL + " infinite='1'",
                    tileset("") + "<layer name='start'><data encoding='base64' compression='" + compression
                            + "'><chunk x='-2' y='0' width='2' height='1'>"
                            + TestMaps.packed(compression, new byte[] {1, 0, 0, 0, 2, 0, 0, 0})
                            + "</chunk></data></layer>"));
        }
        seeds.add("<!DOCTYPE map>"
                + tmx(
                        ORTHOGONAL,
                        tileset("") + "<layer width='2' height='1'><data><tile gid='1'/><tile/></data></layer>"));
        seeds.add("""
                {"orientation":"isometric","width":2,"height":1,"tilewidth":10,"tileheight":10,"properties":{"unitRadius":1},
                "layers":[{"type":"group","layers":[{"type":"tilelayer","chunks":[{"x":0,"y":0,"width":2,"height":1,"data":[1,0]}]}]},
                {"type":"objectgroup","name":"spawn","objects":[{"polygon":[{"x":1,"y":2}]},{"ellipse":true,"width":4,"height":2},{"gid":1}]}],
                "tilesets":[{"firstgid":1,"tilewidth":10,"tileheight":10,"tiles":[{"id":0,"image":"t.png","x":3,"width":4,
                "properties":[{"name":"exitUrl","value":"a#b"}],"animation":[{"tileid":0,"duration":5}]}]}]}""");
        seeds.add("type octile\nheight 2\nwidth 3\nmap\n.T@\nSW.\n");
        return seeds.stream().map(seed -> seed.getBytes(ISO_8859_1));
    }

    public static GameMap open(byte[] input) throws MapException {
        Map<String, byte[]> files = new HashMap<>(Map.of("t.png", SHEET));
        String[] parts = new String(input, ISO_8859_1).split(BETWEEN, NAMES.size());
        for (int i = 0; i < parts.length; i++) {
            files.put(NAMES.get(i), parts[i].getBytes(ISO_8859_1));
        }
        return Maps.open(MapBundle.of("m", files));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "5m")
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    public // The whole run is one test, and outlasts the usual limit.
    void opensOrRefuses(byte[] input) {
        GameMap map;
        try {
            map = open(input);
        } catch (MapException e) {
            assertTrue(e.getMessage().endsWith("."), e.getMessage());
            return;
        }
        var painter = new MapPainter(map);
        for (MapPainter.Band band : MapPainter.Band.values()) {
            assertEquals(32, painter.paint(band, 0, 0, 32, 32, 7).getWidth());
            assertTrue(painter.nextChange(band, 0, 0, 32, 32, 7) > 7);
        }
        painter.sorted(0, 0, 32, 32, 7).forEach(sprite -> assertTrue(Double.isFinite(sprite.depth())));
        assertTrue(painter.overview(8).getWidth() <= 8);
    }
}
