package dev.ninegrid.map.read;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.map.write.ClientMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TiledProjectTest {
    private static final String FENCE = type("Fence", "{'name':'collides','type':'bool','value':true}");
    private static final String ONE_FENCE = objects("Things", "<object id='1' type='Fence' width='9' height='9'/>");

    @TempDir
    Path root;

    private Path game;

    @BeforeEach
    void makeGame() throws IOException {
        game = root.resolve("game");
        Files.createDirectories(game.resolve("maps"));
        Files.write(game.resolve("maps/t.png"), new TestMaps().files.get("t.png"));
    }

    private static String type(String name, String... members) {
        return "{'type':'class','name':'" + name + "','members':[" + String.join(",", members) + "]}";
    }

    private static String text(String name, String value) {
        return "{'name':'" + name + "','type':'string','value':'" + value + "'}";
    }

    private static String member(String name, String className) {
        return "{'name':'" + name + "','type':'class','propertyType':'" + className + "','value':{}}";
    }

    private static String json(String... types) {
        return ("{'folders':['.'],'propertyTypes':[" + String.join(",", types) + "]}").replace('\'', '"');
    }

    private void project(String... types) throws IOException {
        write("p.tiled-project", json(types));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(game.resolve(name), text);
    }

    private GameMap open(String content) throws Exception {
        return Maps.open(write("maps/m.tmx", tmx(ORTHOGONAL, content)), ServedFileRoot.ofGame(game), WallNames.NONE);
    }

    private String refusal(String content) {
        return assertThrows(MapException.class, () -> open(content)).getMessage();
    }

    @Test
    void objectComesBeforeTemplateThenTileThenClassThenTileset() throws Exception {
        project(type("Chest", text("a", "class"), text("b", "class"), text("c", "class"), text("d", "class")));
        write(
                "maps/c.tx",
                "<template><object>" + properties("a", "template", "b", "template") + "</object></template>");
        String tile = "<tile id='0' type='Chest'>" + properties("a", "tile", "b", "tile", "c", "tile") + "</tile>";

        GameMap map = open(tileset(properties("d", "tileset", "e", "tileset") + tile)
                + objects(
                        "Things", "<object id='1' gid='1' template='c.tx'>" + properties("a", "object") + "</object>"));

        assertEquals(
                Map.of("a", "object", "b", "template", "c", "tile", "d", "class", "e", "tileset"),
                map.areas().get(0).properties());
    }

    @Test
    void objectsOwnClassReplacesThatOfItsTile() throws Exception {
        project(FENCE, type("Gap", text("width", "2")));

        GameMap map =
                open(tileset("<tile id='0' type='Fence'/>") + objects("Things", "<object id='1' gid='1' type='Gap'/>"));

        assertEquals(Map.of("width", "2"), map.areas().get(0).properties());
        assertEquals(List.of(), map.walls());
    }

    @Test
    void mapsLayersGroupsTilesAndTilesetsHaveDefaults() throws Exception {
        project(FENCE, type("Cave", text("cellSize", "8")));
        String cells = "1" + ",0".repeat(11);
        String plain = layer("Floor", cells);

        for (String content : List.of(
                tileset("") + layer("class='Fence'", "", cells),
                tileset("") + "<group class='Fence'>" + plain + "</group>",
                tileset("<tile id='0' type='Fence'/>") + plain,
                tileset("").replace("name='t'", "class='Fence'") + plain)) {
            assertEquals(1, open(content).walls().size(), content);
        }
        GameMap cave = Maps.open(write("maps/m.tmx", tmx(ORTHOGONAL + " class='Cave'", "")));
        assertEquals(8_000, cave.cellSize());
    }

    @Test
    void classCountsOnlyWhereTheProjectAllowsIt() throws Exception {
        project(FENCE.replace("'members'", "'useAs':['tile'],'members'"));

        assertEquals(List.of(), open(ONE_FENCE).walls());
        assertEquals(
                1,
                open(tileset("<tile id='0' type='Fence'/>") + objects("Things", "<object gid='1'/>"))
                        .walls()
                        .size());
    }

    @Test
    void nestedClassesEnumsListsAndFilesAreTheSameInXmlAndJson() throws Exception {
        project(
                "{'type':'enum','name':'Rarity','storageType':'int','values':['common','rare']}",
                "{'type':'enum','name':'Tags','storageType':'int','valuesAsFlags':true,'values':['a','b','c']}",
                "{'type':'enum','name':'Mood','storageType':'string','values':['calm','wild']}",
                type(
                        "Loot",
                        text("item", "coin"),
                        text("count", "1"),
                        "{'name':'rarity','type':'int','propertyType':'Rarity','value':0}"),
                type(
                        "Chest",
                        "{'name':'bonus','type':'class','propertyType':'Loot','value':{'count':'5'}}",
                        "{'name':'tags','type':'int','propertyType':'Tags','value':5}",
                        "{'name':'mood','type':'string','propertyType':'Mood','value':'wild'}",
                        "{'name':'sound','type':'file','value':'sounds/open.wav'}",
                        "{'name':'keys','type':'list','value':[{'type':'string','value':'x'},{'value':'y'}]}"));
        GameMap xml = open(objects("Things", """
                <object id='1' type='Chest'><properties>
                 <property name='loot' type='class' propertytype='Loot'><properties>
                  <property name='rarity' type='int' propertytype='Rarity' value='1'/></properties></property>
                 <property name='keys' type='list'><item value='brass'/></property>
                </properties></object>"""));
        GameMap json = Maps.open(write("maps/m.tmj", """
                {"orientation":"orthogonal","width":4,"height":3,"tilewidth":10,"tileheight":10,
                 "layers":[{"type":"objectgroup","objects":[{"id":1,"type":"Chest","properties":[
                  {"name":"loot","propertytype":"Loot","type":"class","value":{"rarity":1}},
                  {"name":"keys","type":"list","value":[{"type":"string","value":"brass"}]}]}]}]}"""));

        assertEquals(
                "{bonus=Loot, bonus.count=5, bonus.item=coin, bonus.rarity=0, bonus.rarity.name=common, keys=1,"
                        + " keys.0=brass, loot=Loot, loot.count=1, loot.item=coin, loot.rarity=1,"
                        + " loot.rarity.name=rare, mood=wild, sound=../sounds/open.wav, tags=5, tags.name=a,c}",
                xml.areas().get(0).properties().toString());
        assertEquals(xml.areas(), json.areas());
        assertEquals(List.of(), xml.warnings());
        assertEquals(List.of(), json.warnings());
    }

    @Test
    void classThatContainsItselfLosesThatMember() throws Exception {
        project(type("Fence", member("post", "Post")), type("Post", text("wood", "oak"), member("fence", "Fence")));

        GameMap map = open(ONE_FENCE);

        assertEquals(
                Map.of("post", "Post", "post.wood", "oak"), map.areas().get(0).properties());
        assertMentions(map.warnings().get(0), "p.tiled-project, line 1", "'Fence' would contain itself");
    }

    @Test
    void classesNestedTooDeepOrTooWideAreRefused() throws Exception {
        project(
                type("Fence", member("a", "C0")),
                IntStream.range(0, 70)
                        .mapToObj(i -> type("C" + i, member("a", "C" + (i + 1))))
                        .collect(Collectors.joining(",")));
        assertMentions(refusal(ONE_FENCE), "limit of 64 levels");

        project(
                type("Fence", member("a", "C0")),
                IntStream.range(0, 40)
                        .mapToObj(i -> type("C" + i, member("a", "C" + (i + 1)), member("b", "C" + (i + 1))))
                        .collect(Collectors.joining(",")));
        assertMentions(refusal(ONE_FENCE), "1,000,000 members");
    }

    @Test
    void nearestFolderCountsAndItsProjectsAreJoined() throws Exception {
        project(type("Fence", text("from", "above")));
        write("maps/a.tiled-project", json(type("Other")));
        write("maps/b.tiled-project", json(type("Fence", text("from", "b"))));
        write("maps/c.TILED-PROJECT", json(type("Fence", text("from", "c"))));
        write("maps/._b.tiled-project", "macOS metadata");

        GameMap map = open(ONE_FENCE);

        assertEquals(Optional.of("b"), map.areas().get(0).property("from"));
        assertEquals(1, map.warnings().size());
        assertMentions(map.warnings().get(0), "c.TILED-PROJECT", "'Fence' differs", "b.tiled-project");
    }

    @Test
    void damagedProjectStopsOnlyMapsThatUseClasses() throws Exception {
        write("p.tiled-project", "{\"propertyTypes\":[");
        assertMentions(refusal(ONE_FENCE), "p.tiled-project, line 1", "cut short");
        assertEquals(
                List.of(), open(objects("Things", "<object name='plain'/>")).warnings());

        Files.writeString(game.resolve("p.tiled-project"), json(type("Fence", text("a", "é"))), ISO_8859_1);
        assertMentions(refusal(ONE_FENCE), "p.tiled-project", "not UTF-8");

        write("p.tiled-project", "");
        assertMentions(open(ONE_FENCE).warnings().get(0), "p.tiled-project", "is empty");
    }

    @Test
    void gameTakesNoProjectFromAboveItsFolderAndSaysSo() throws Exception {
        write("../p.tiled-project", json(FENCE));

        GameMap map = open(ONE_FENCE);

        assertEquals(List.of(), map.walls());
        assertMentions(map.warnings().get(0), "p.tiled-project", "outside the game's folder");
        Path file = game.resolve("maps/m.tmx");
        assertEquals(
                1,
                Maps.open(file, ServedFileRoot.ofMap(file), WallNames.NONE)
                        .walls()
                        .size());
    }

    @Test
    void whatTheProjectLacksOrKeepsElsewhereIsNamed() throws Exception {
        write("p.tiled-project", "{\"objectTypesFile\":\"objecttypes.xml\"}");

        GameMap map = open("<properties><property name='a' type='class' propertytype='Gone'/></properties>");

        assertMentions(String.join("\n", map.warnings()), "'objecttypes.xml' are not read", "no property type 'Gone'");
    }

    @Test
    void classWithANearlyMatchingNameOrNoneIsNamed() throws Exception {
        for (String name : List.of("fence", "Fence.", "Ｆｅｎｃｅ")) {
            project(type(name, text("collides", "true")));
            GameMap map = open(ONE_FENCE);

            assertEquals(List.of(), map.walls());
            assertMentions(map.warnings().get(0), name, "'Fence'", "match exactly");
        }

        project(type("Gate", text("collides", "true")));
        assertEquals(List.of(), open(ONE_FENCE).warnings());

        project(type("", text("collides", "true")));
        assertMentions(open(ONE_FENCE).warnings().get(0), "has no name");
    }

    @Test
    void clientsGetTheWallsButNothingOfTheProject() throws Exception {
        project(type("Fence", text("collides", "true"), text("secret", "swordfish")));
        GameMap map = open(properties("secret", "swordfish") + ONE_FENCE);

        MapBundle sent = ClientMap.of(map);

        assertEquals(map.walls(), Maps.open(sent).walls());
        for (String name : sent.names()) {
            String content = name + new String(sent.read(name), ISO_8859_1);
            assertFalse(content.matches("(?s).*(swordfish|Fence|tiled-project).*"), content);
        }
    }
}
