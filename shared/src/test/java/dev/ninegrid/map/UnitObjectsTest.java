package dev.ninegrid.map;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnitObjectsTest {
    private static final String RAT = properties("unit", "rat");
    private static final String RAT_TILE =
            "<tile id='0'>" + RAT + "<objectgroup><object width='10' height='10'/></objectgroup></tile>";

    @Test
    void unitStandsInTheMiddleOfAShapeOrOfAPicturesLowestTile() throws Exception {
        GameMap map = map(RAT_TILE, objects("Units", """
                        <object x='5' y='7'><point/>%1$s</object>
                        <object x='10' y='0' width='20' height='10'>%1$s</object>
                        <object x='10' y='10'><polygon points='0,0 10,0 0,20'/>%1$s</object>
                        <object gid='1' x='20' y='30' width='20' height='30'/>""".formatted(RAT)));

        assertEquals(
                List.of(
                        new Position(500, 700),
                        new Position(2000, 500),
                        new Position(1500, 2000),
                        new Position(3000, 2500)),
                map.unitObjects().stream().map(UnitObject::position).toList());
    }

    @Test
    void objectIsNeitherDrawnNorAWallNorASpawnAreaNorSent() throws Exception {
        GameMap map = map(RAT_TILE, objects("Spawn", "<object gid='1' x='10' y='20'/>"));
        GameMap empty = map(RAT_TILE, objects("Spawn", ""));

        assertEquals(1, map.unitObjects().size());
        assertEquals(List.of(List.of(), List.of()), List.of(map.walls(), map.spawnAreas()));
        assertArrayEquals(pixels(empty), pixels(map));
        assertEquals(ClientMap.of(empty).names(), ClientMap.of(map).names());
        assertArrayEquals(ClientMap.of(empty).read("m.tmx"), ClientMap.of(map).read("m.tmx"));
    }

    @Test
    void kindAndValuesComeFromTemplatesAndLayersToo() throws Exception {
        GameMap map = new TestMaps()
                .file(
                        "rat.tx",
                        "<template><object name='Remy'>" + properties("unit", "rat", "mood", "1", "age", "2")
                                + "</object></template>")
                .open(tmx(
                        ORTHOGONAL,
                        objects(
                                "Units",
                                properties("unit", "bat") + "<object id='1' template='rat.tx'>"
                                        + properties("mood", "5") + "</object><object id='2'/>")));

        assertEquals(
                List.of(List.of("rat", "Remy", Map.of("mood", "5", "age", "2")), List.of("bat", "", Map.of())),
                map.unitObjects().stream()
                        .map(unit -> List.of(unit.kind(), unit.area().name(), unit.values()))
                        .toList());
    }

    @Test
    void tileOnATileLayerSpawnsNothingAndSaysSo() throws Exception {
        GameMap map = map(RAT_TILE, layer("Floor", "1,0,0,0, 0,0,0,0, 0,0,0,0"));

        assertEquals(List.of(), map.unitObjects());
        assertMentions(String.join("\n", map.warnings()), "m.tmx", "'Floor'", "'unit'", "object layer");
    }
}
