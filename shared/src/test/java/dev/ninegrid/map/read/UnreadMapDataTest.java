package dev.ninegrid.map.read;

import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.properties;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.map.Area;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapSource;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Everything in a map file is either read completely or named in a warning. */
class UnreadMapDataTest {
    private static final String JSON_MAP =
            "{'orientation':'orthogonal','width':4,'height':3,'tilewidth':10,'tileheight':10,%s}";

    private static GameMap json(String content) throws MapException {
        return new TestMaps().open(JSON_MAP.formatted(content).replace('\'', '"'));
    }

    @Test
    void longTextKeepsItsLengthAndLayout() throws Exception {
        String story = "  The road goes on.\n".repeat(500);

        GameMap xml = map("<properties><property name='story'>" + story + "</property></properties>");
        GameMap json = json("'properties':[{'name':'story','value':'" + story.replace("\n", "\\n") + "'}]");

        assertEquals(Optional.of(story), xml.property("Story"));
        assertEquals(Optional.of(story), json.property("Story"));
    }

    @Test
    void everyTypeArrivesWithoutAProject() throws Exception {
        GameMap map = new TestMaps().file("parts/a.tx", """
                        <template><object name='a'><properties>
                         <property name='file' type='file' value='../art/a.png'/>
                         <property name='url' type='file' value='https://example.org/a'/>
                        </properties></object></template>""").open(tmx(ORTHOGONAL, objects("Things", """
                        <object id='1' template='parts/a.tx'><properties>
                         <property name='colour' type='color' value='#ff102030'/>
                         <property name='v1.2' type='float' value='0.5'/>
                         <property name='list' type='list'>
                          <item type='list'><item type='bool' value='true'/></item>
                          <item type='class' propertytype='Step'><properties>
                           <property name='to' type='object' value='2'/></properties></item>
                         </property>
                        </properties></object>
                        <object id='2'><point/></object><object id='3'><point/></object>""")));

        assertEquals(
                "{colour=#ff102030, file=art/a.png, list=2, list.0=1, list.0.0=true, list.1=Step, list.1.to=2,"
                        + " url=https://example.org/a, v1.2=0.5}",
                map.areas().get(0).properties().toString());
        assertEquals(List.of(1, 2), map.areas().stream().map(Area::id).toList());
        assertEquals(List.of(), map.warnings());
        assertMentions(map.unused().get(0), "no .tiled-project");
    }

    @Test
    void editorDataIsNamedWithoutAWarning() throws Exception {
        GameMap xml = map(
                "<wangsets><wangset/></wangsets><tile id='0' probability='2'/>",
                "<editorsettings><export/></editorsettings><objectgroup locked='1'/>");
        GameMap json = json("'editorsettings':{},'layers':[{'type':'objectgroup','locked':true}],'tilesets':[{"
                + "'firstgid':1,'tilewidth':10,'tileheight':10,'wangsets':[],'tiles':[{'id':0,'probability':2}]}]");

        for (GameMap map : List.of(xml, json)) {
            assertEquals(
                    List.of("editor settings", "layer locks", "terrain (Wang) sets", "tile probabilities"),
                    map.unused());
            assertEquals(List.of(), map.warnings());
        }
    }

    @Test
    void unknownElementsAndAttributesAreNamedOnce() throws Exception {
        GameMap xml = map("<lights/>" + objects("Things", "<object glow='1'/><object glow='2'/>"));
        GameMap json = json("'lights':[{}],'layers':[{'type':'objectgroup','objects':[{'glow':1},{'glow':{}}]}]");

        for (GameMap map : List.of(xml, json)) {
            assertEquals(2, map.warnings().size());
            assertMentions(String.join("\n", map.warnings()), "the map has 'lights'", "the object has 'glow'");
        }
    }

    @Test
    void propertiesThatCannotArriveAsWrittenAreNamed() throws Exception {
        GameMap map = map(properties("Max HP", "1", "max_hp", "2")
                + objects(
                        "Things",
                        "<object name='" + "n".repeat(2_000) + "'><properties>"
                                + "<property name='to' type='object' value='9'/><property name='none' type='object' value='0'/>"
                                + "<property name='at' type='vector' value='1,2'/></properties></object>"));

        assertEquals(4, map.warnings().size());
        assertMentions(
                String.join("\n", map.warnings()),
                "'max_hp' hides 'Max HP'",
                "'to' refers to object '9'",
                "unknown type 'vector'",
                "longer than 1,024 characters");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.world         | {"maps":[{"fileName":"a.tmx"}],"type":"world"} | a Tiled world
            a.json          | {"patterns":[]}                                | a Tiled world
            a.WORLD         | {"maps":[                                      | a Tiled world
            a.tiled-project | {"folders":["."],"propertyTypes":[]}           | a Tiled project
            a.tiled-session | {"activeFile":"a.tmx"}                         | a Tiled session
            a.json          | {"type":"tileset"}                             | a tileset, not a map
            a.tx            | <template><object/></template>                 | a template, not a map
            """)
    void otherFilesOfTiledSayWhatTheyAre(String name, String content, String kind) {
        MapSource source = any -> new ByteArrayInputStream(content.getBytes(UTF_8));

        MapException refusal = assertThrows(MapException.class, () -> Maps.open(name, source));

        assertMentions(refusal.getMessage(), name, "this is " + kind, "Open ");
    }

    @Test
    void escapesOpenUnderTheXmlLimitsOfJdk25() throws Exception {
        Map<String, String> limits = Map.of(
                "jdk.xml.totalEntitySizeLimit", "100000",
                "jdk.xml.maxGeneralEntitySizeLimit", "100000",
                "jdk.xml.entityReplacementLimit", "100000",
                "jdk.xml.entityExpansionLimit", "2500",
                "jdk.xml.elementAttributeLimit", "200");
        var attributes = new StringBuilder();
        for (int i = 0; i < 300; i++) {
            attributes.append(" xmlns:n").append(i).append("='x'");
        }
        String escapes = "&quot;&#10;".repeat(110_000);
        limits.forEach(System::setProperty);
        try {
            GameMap map = new TestMaps()
                    .open(tmx(
                            ORTHOGONAL + attributes,
                            "<properties><property name='a' value='" + escapes + "'/><property name='b'>" + escapes
                                    + "</property></properties>"));

            assertEquals(Optional.of("\"\n".repeat(110_000)), map.property("a"));
            assertEquals(map.property("a"), map.property("b"));
        } finally {
            limits.keySet().forEach(System::clearProperty);
        }
    }
}
