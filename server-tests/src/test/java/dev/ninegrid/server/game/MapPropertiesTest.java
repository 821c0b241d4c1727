package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What rules learn of a map and its objects. */
class MapPropertiesTest {
    private static final Game NO_RULES = rules -> {};
    private static final String PROJECT = """
            {"propertyTypes":[
             {"type":"class","name":"Loot","members":[
              {"name":"item","type":"string","value":"coin"},{"name":"count","type":"int","value":%d}]},
             {"type":"class","name":"Cave","members":[{"name":"Danger Level","type":"int","value":3}]}]}""";
    private static final String MAP = """
            <map class='Cave' orientation='orthogonal' width='%d' height='12' tilewidth='10' tileheight='10'>
             <properties><property name='weather' value='%s'/></properties>
             <objectgroup>
              <object id='1' type='Chest' x='10' y='20' width='30' height='10'><properties>
               <property name='loot' type='class' propertytype='Loot'>
                <properties><property name='item' value='gem'/></properties></property>
               <property name='lever' type='object' value='2'/></properties></object>
              <object id='2' x='70' y='85'><point/></object>
             </objectgroup></map>""";

    @TempDir
    Path folder;

    private void save(int width, String weather, int count) {
        TwoMapGame.write(folder.resolve("game.json"), "{\"start\": \"cave\"}");
        TwoMapGame.write(folder.resolve("maps/cave.tmx"), MAP.formatted(width, weather));
        TwoMapGame.write(folder.resolve("my.tiled-project"), PROJECT.formatted(count));
    }

    @Test
    void rulesReadMembersReferencesAndTheMapsOwnProperties() {
        save(20, "rain", 5);
        Zone zone = TestWorld.start(folder, NO_RULES).zone("cave");
        Area chest = zone.areas("Chest").get(0);
        Area lever = chest.property("lever")
                .map(Integer::valueOf)
                .flatMap(zone::area)
                .orElseThrow();

        assertEquals(Optional.of("gem"), chest.property("loot.item"));
        assertEquals(Optional.of("5"), chest.property("Loot.Count"));
        assertEquals(new Point(7, 8.5), lever.center());
        assertEquals(new Point(2.5, 2.5), chest.center());
        assertEquals(Optional.of("rain"), zone.property("Weather"));
        assertEquals(Optional.of("3"), zone.property("danger_level"));
        assertEquals(Optional.empty(), zone.property("loot"));
        assertEquals(new Point(20, 12), zone.size());
    }

    @Test
    void reloadBringsNewValues() {
        save(20, "rain", 5);
        TestWorld world = TestWorld.start(folder, NO_RULES);

        save(30, "fog", 6);
        world.reload(NO_RULES);

        Zone zone = world.zone("cave");
        assertEquals(Optional.of("fog"), zone.property("weather"));
        assertEquals(Optional.of("6"), zone.area(1).orElseThrow().property("loot.count"));
        assertEquals(new Point(30, 12), zone.size());
    }
}
