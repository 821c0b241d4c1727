package dev.ninegrid.map.geometry;

import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Bounds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each map has a see-through wall in cell (1, 1), and an opaque one in cell (2, 1). */
class SeeThroughWallsTest {
    private static final String BOTH = "0,0,0,0, 0,1,2,0, 0,0,0,0";
    private static final String MARK = properties("see_through", "true");
    private static final String UNMARK = properties("see_through", "false");

    private static String box(int column, String attributes, String content) {
        return "<object x='%d' y='10' width='10' height='10' %s>%s</object>"
                .formatted(10 * column, attributes, content);
    }

    private static void assertOnlyTheSecondIsOpaque(GameMap map) throws MapException {
        GameMap sent = Maps.open(ClientMap.of(map));

        assertEquals(2, map.walls().size());
        assertEquals(List.of(new Bounds(2000, 1000, 3000, 2000)), boxes(map.opaqueWalls()));
        assertEquals(map.walls(), sent.walls());
        assertEquals(map.opaqueWalls(), sent.opaqueWalls());
        assertEquals(List.of(), map.layersSeeThroughInVain());
    }

    @ParameterizedTest
    @ValueSource(strings = {"see_through", "seeThrough", "See-Through"})
    void tileIsMarkedByItsPropertyOrClass(String name) throws Exception {
        assertOnlyTheSecondIsOpaque(
                map("<tile id='0'>" + properties(name, "true") + "</tile>", layer("Collision", BOTH)));
        assertOnlyTheSecondIsOpaque(map("<tile id='0' type='" + name + "'/>", layer("Collision", BOTH)));
    }

    @Test
    void objectIsMarkedByItsPropertyClassOrTile() throws Exception {
        String opaque = box(2, "", "");

        assertOnlyTheSecondIsOpaque(map(objects("Collision", box(1, "", MARK) + opaque)));
        assertOnlyTheSecondIsOpaque(map(objects("Collision", box(1, "class='see-through'", "") + opaque)));
        assertOnlyTheSecondIsOpaque(
                map("<tile id='0'>" + MARK + "</tile>", objects("Collision", box(1, "gid='1'", "") + opaque)));
    }

    @Test
    void layerOrGroupMarksAllThatDoesNotOptOut() throws Exception {
        assertOnlyTheSecondIsOpaque(map("<tile id='1'>" + UNMARK + "</tile>", layer("name='Collision'", MARK, BOTH)));
        assertOnlyTheSecondIsOpaque(
                map("<group>" + MARK + objects("Collision", box(1, "", "") + box(2, "", UNMARK)) + "</group>"));
    }

    @Test
    void projectsClassMarksItsObjects(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("game.tiled-project"), """
                {"propertyTypes": [{"name": "Pond", "type": "class", "useAs": ["object"],
                    "members": [{"name": "see_through", "type": "bool", "value": true}]}]}""");
        String walls = objects("Collision", box(1, "type='Pond'", "") + box(2, "", ""));

        assertOnlyTheSecondIsOpaque(
                Maps.open(Files.writeString(folder.resolve("m.tmx"), TestMaps.tmx(TestMaps.ORTHOGONAL, walls))));
    }

    @Test
    void waterOfAMovingAiGridIsSeeThrough() throws Exception {
        assertOnlyTheSecondIsOpaque(new TestMaps().open("type octile\nheight 3\nwidth 4\nmap\n....\n.WT.\n....\n"));
    }

    @Test
    void markOnWhatIsNoWallMakesNoneAndIsReported() throws Exception {
        GameMap map = map(layer("name='Water'", MARK, BOTH) + layer("Collision", BOTH));

        assertEquals(map.walls(), map.opaqueWalls());
        assertEquals(List.of("Water"), map.layersSeeThroughInVain());
    }

    @Test
    void valueThatIsNoFlagIsAnError() {
        String walls = objects("Collision", box(1, "", properties("see_through", "water")));

        assertMentions(assertThrows(MapException.class, () -> map(walls)).getMessage(), "see_through", "true or false");
    }
}
