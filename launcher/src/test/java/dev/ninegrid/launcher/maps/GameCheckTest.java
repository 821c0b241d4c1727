package dev.ninegrid.launcher.maps;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code map check} on portals, and on a game's folder. */
class GameCheckTest {
    @TempDir
    Path game;

    @BeforeEach
    void writeGame() throws IOException {
        Files.writeString(game.resolve("game.json"), "{\"start\": \"a\"}");
    }

    /** 20 by 10 tiles of 10 pixels. Players start at the left, and a wall at x = 100 shuts off the right if it is 100 high. */
    private Path map(String name, int wallHeight, String... objects) throws IOException {
        Path file = game.resolve("maps/" + name + ".tmx");
        Files.createDirectories(file.getParent());
        return Files.writeString(file, """
                <map orientation='orthogonal' width='20' height='10' tilewidth='10' tileheight='10'>
                <objectgroup name='Spawn'><object x='20' y='20'><point/></object></objectgroup>
                <objectgroup name='Collision'><object x='100' y='0' width='20' height='%d'/></objectgroup>
                <objectgroup name='Things'>%s</objectgroup></map>""".formatted(wallHeight, String.join("", objects)));
    }

    private static String portal(int x, int y, String destination) {
        return """
                <object x='%d' y='%d' width='10' height='10'>
                <properties><property name='dest_map' value='%s'/></properties></object>""".formatted(x, y, destination);
    }

    private static String entry(int x, int y, String name) {
        return "<object name='%s' x='%d' y='%d'><point/></object>".formatted(name, x, y);
    }

    private static List<String> kindsIn(JsonObject report) {
        return report.getAsJsonArray("warnings").asList().stream()
                .map(warning -> warning.getAsJsonObject().get("kind").getAsString())
                .toList();
    }

    private void assertFinds(int exitCode, String... expected) {
        CommandRun run = CommandRun.of("map", "check", game, "--json");
        var found = new ArrayList<>(kindsIn(run.json()));
        for (JsonElement element : run.json().getAsJsonArray("maps")) {
            JsonObject map = element.getAsJsonObject();
            (map.has("error") ? List.of("broken") : kindsIn(map))
                    .forEach(kind -> found.add(map.get("name").getAsString() + " " + kind));
        }
        assertEquals(List.of(expected), found, run.out());
        assertEquals(exitCode, run.exitCode());
    }

    @Test
    void groundThatOnlyAPortalLeadsToIsNotSealed() throws IOException {
        map("a", 50, portal(50, 50, "north/b.tmx#right"));
        map("north/b", 100, entry(150, 20, "right"), portal(150, 70, "../a.tmx"));

        assertFinds(0);
        assertTrue(CommandRun.of("map", "check", game).out().contains("2 maps checked. No problems found."));
    }

    @Test
    void missingMapOrEntryFailsTheCheck() throws IOException {
        map("a", 50, portal(50, 50, "nowhere"), portal(70, 70, "b#cellar"));
        map("b", 50);

        assertFinds(1, "a missing_map", "a missing_entry");
    }

    @Test
    void arrivalsAreCheckedOnTheOtherMap() throws IOException {
        map("a", 50, portal(10, 70, "b#wall"), portal(40, 70, "b#door"), portal(70, 70, "b#right"));
        map("b", 100, entry(105, 50, "wall"), entry(55, 55, "door"), entry(150, 20, "right"), portal(50, 50, "a"));

        assertFinds(0, "a blocked_arrival", "a arrival_on_portal", "a arrival_sealed_in");
    }

    @Test
    void mapsThatNoPortalLeadsToAreCheckedToo() throws IOException {
        map("a", 50);
        Files.writeString(map("old/b", 50), "<map");

        assertFinds(1, "unused_map", "old/b broken");
    }

    @Test
    void portalInAWallOrBehindOneIsReportedForAMapAlone() throws IOException {
        Path map = map("a", 100, portal(105, 50, "b"), portal(150, 50, "c"));

        assertEquals(
                List.of("sealed_region", "unreachable_portal", "unreachable_portal"),
                kindsIn(CommandRun.of("map", "check", map, "--json").json()));
    }

    @Test
    void reportOfAGameNamesWhatIsNotUsed() throws IOException {
        Path map = map("a", 50);
        Files.writeString(map, Files.readString(map).replace("name='Things'", "name='Things' locked='1'"));

        assertTrue(CommandRun.of("map", "check", game).out().contains("not used: layer locks"));
    }

    @Test
    void warningsNameAMapWithItsFolder() throws IOException {
        map("a", 50, portal(50, 50, "north/b"));
        Path map = map("north/b", 50, portal(50, 50, "a").replace("dest_map", "unit"));
        Files.writeString(map, Files.readString(map).replace("Collision", "Trees"));

        String report = CommandRun.of("map", "check", game).out();

        assertTrue(report.contains("The map 'north/b' has no walls. Possible layers: 'Trees', 'Things'."), report);
        assertTrue(report.contains("north/b.tmx, object"), report);
        assertTrue(report.contains("0 errors, 2 warnings."), report);
    }
}
