package dev.ninegrid.map.geometry;

import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Bounds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WallConventionsTest {
    private static final String TWO = "0,0,0,0, 0,1,1,0, 0,0,0,0";
    private static final List<Bounds> THOSE_CELLS = List.of(new Bounds(1000, 1000, 3000, 2000));

    private static String box(String attributes, String content) {
        return "<object x='10' y='10' width='20' height='10' " + attributes + ">" + content + "</object>";
    }

    private static String firstTile(String... namesAndValues) {
        return "<tile id='0'>" + properties(namesAndValues) + "</tile>";
    }

    @ParameterizedTest
    @CsvSource({
        "house-collisions, true, true",
        "house-collisions-over-player, true, true",
        "TreeColliders2, true, true",
        "volcano_collisions, true, true",
        "Collision Layer, true, false",
        "colliders, true, false",
        "no-collision, false, true",
        "NoCollisions, false, true",
        "nocollision, false, true",
        "grass (non-collidable), false, true",
        "collision-free, false, true",
        "collisionless, false, true",
        "Walls, false, true"
    })
    void layerBlocksAndIsDrawnByItsName(String name, boolean blocks, boolean drawn) throws Exception {
        GameMap map = map(layer(name, TWO));

        assertEquals(blocks ? THOSE_CELLS : List.of(), boxes(map.walls()));
        assertEquals(drawn, map.band(0) != null);
        assertEquals(map.walls(), Maps.open(ClientMap.of(map)).walls());
    }

    @Test
    void layerCanOptOutOfItsNameAndOfItsGroups() throws Exception {
        String group = "<group name='house-collisions'>%s</group>";

        assertEquals(
                THOSE_CELLS, boxes(map(group.formatted(layer("bricks", TWO))).walls()));
        assertEquals(
                List.of(), map(group.formatted(layer("roof-no-collision", TWO))).walls());
        assertEquals(
                List.of(),
                map(layer("name='camera-collisions'", properties("collides", "false"), TWO))
                        .walls());
    }

    @ParameterizedTest
    @ValueSource(strings = {"collision", "Collide", "collidable"})
    void propertyBlocksOnATileALayerOrAnObject(String name) throws Exception {
        assertEquals(
                THOSE_CELLS,
                boxes(map(firstTile(name, "true"), layer("Floor", TWO)).walls()));
        assertEquals(
                THOSE_CELLS,
                boxes(map(layer("name='Floor'", properties(name, "true"), TWO)).walls()));
        assertEquals(
                THOSE_CELLS,
                boxes(map(objects("Things", box("", properties(name, "true")))).walls()));
        assertEquals(
                List.of(),
                map(objects("Things", properties(name, "true") + box("", properties(name, "false"))))
                        .walls());
    }

    @Test
    void otherValuesOfThosePropertiesAreNoFaultAndOpenNoWall() throws Exception {
        assertEquals(
                List.of(),
                map(firstTile("collision", "water"), layer("Floor", TWO)).walls());
        assertEquals(
                THOSE_CELLS,
                boxes(map(firstTile("collision", "false"), layer("Collision", TWO))
                        .walls()));
    }

    @Test
    void mapNamesFurtherLayersAndProperties() throws Exception {
        assertEquals(
                THOSE_CELLS,
                boxes(map(properties("walls", "x, high fence") + layer("High_Fence", TWO))
                        .walls()));
        assertEquals(
                THOSE_CELLS,
                boxes(map(firstTile("Solid", "true"), properties("walls", "solid") + layer("Floor", TWO))
                        .walls()));
    }

    @Test
    void mapWithNoWallsIsWarnedOfUnlessItIsDeclaredOpen() throws Exception {
        String layers = layer("Ground", TWO) + layer("Walkable", TWO) + layer("no-collision", TWO);

        List<String> warnings =
                UserMessage.englishOf(map(firstTile("solid", "true"), layers).wallWarnings("cave"));

        assertEquals(1, warnings.size());
        assertMentions(warnings.get(0), "no walls", "Likely layers: 'Walkable'.", "Likely properties: 'solid'.");
        assertEquals(List.of(), map(properties("walls", "None") + layers).wallWarnings("cave"));
        assertEquals(List.of(), map(layer("Collision", TWO)).wallWarnings("cave"));
    }

    @Test
    void edgeOfAStaggeredMapIsNoWallAndAnOpenGridNeedsNone() throws Exception {
        GameMap staggered = new TestMaps()
                .open(
                        "<map orientation='staggered' staggeraxis='y' staggerindex='odd' width='4' height='4' tilewidth='20' tileheight='10'/>");

        assertFalse(staggered.wallWarnings("cave").isEmpty());
        assertEquals(
                List.of(),
                new TestMaps().open("type octile\nheight 1\nwidth 2\nmap\n..\n").wallWarnings("cave"));
    }

    @Test
    void misspeltNameIsReportedWithTheLikelyOne() throws Exception {
        GameMap map = map(properties("walls", "Hedjes") + layer("Ground", TWO) + layer("Hedges", TWO));

        assertMentions(map.wallWarnings("cave").get(0).english(), "names 'Hedjes'", "Likely layers: 'Hedges'.");
    }

    @Test
    void monsterAreasOnASpawnLayerAreWarnedOfUntilThePropertyChooses() throws Exception {
        String rats = box("name='rats' type='spawn'", "");
        GameMap unclear = map(objects("Spawn", rats));
        GameMap monsters = map(objects("Spawn", properties("player_spawn", "false") + rats));
        GameMap chosen = map(objects(
                "Spawn",
                properties("player_spawn", "false") + rats + box("type='spawn'", properties("player_spawn", "true"))));

        assertEquals(THOSE_CELLS, boxes(unclear.spawnAreas()));
        assertMentions(unclear.spawnWarnings("cave").get(0).english(), "'rats'", "'Spawn'", "player_spawn");
        assertEquals(List.of(), monsters.spawnAreas());
        assertEquals(THOSE_CELLS, boxes(chosen.spawnAreas()));
        for (GameMap clear : List.of(monsters, chosen, map(objects("Player Spawn", rats)))) {
            assertEquals(List.of(), clear.spawnWarnings("cave"));
        }
    }
}
