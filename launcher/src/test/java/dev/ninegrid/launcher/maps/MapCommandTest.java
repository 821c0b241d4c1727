package dev.ninegrid.launcher.maps;

import static dev.ninegrid.launcher.testing.TinyMap.wall;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.BundledMaps;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.survey.NavMeshSurvey;
import dev.ninegrid.server.game.BakedMap;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class MapCommandTest {
    @TempDir
    Path folder;

    @Test
    void checkReportsASoundMap() throws IOException {
        Path map = tinyMap(wall(40, 40, 20, 20));

        JsonObject report = CommandRun.of("map", "check", map, "--json").json();

        assertEquals(10, report.get("width").getAsInt());
        assertEquals(100, report.get("pixel_height").getAsInt());
        assertEquals(1, report.get("regions").getAsInt());
        assertTrue(report.get("polygons").getAsInt() >= 4);
        assertTrue(CommandRun.of("map", "check", map).out().contains("No problems found."));
    }

    @Test
    void checkCountsSeeThroughWallsAndWarnsOfAMarkOnNoWall() throws IOException {
        Path map = Files.writeString(folder.resolve("pond.tmx"), """
                <map orientation='orthogonal' width='9' height='9' tilewidth='10' tileheight='10'>
                <objectgroup name='Collision'><object type='see_through' width='10' height='10'/></objectgroup>
                <objectgroup name='Water'><object type='see_through' width='10' height='10'/></objectgroup></map>""");

        String report = CommandRun.of("map", "check", map).out();

        assertTrue(report.contains("1, 1 of them see-through"), report);
        assertTrue(report.contains("The layer 'Water' marks something as see_through"), report);
        assertEquals(
                1,
                CommandRun.of("map", "check", map, "--json")
                        .json()
                        .get("see_through_walls")
                        .getAsInt());
    }

    @ParameterizedTest
    @ValueSource(strings = {"town", "forest", "cave"})
    void bundledMapHasNoFaults(String name) throws MapException {
        GameMap map = BundledMaps.open(name);

        NavMeshSurvey survey = NavMeshSurvey.of(BakedMap.of(map).mesh(), map.spawnAreas());

        assertEquals(List.of(), map.warnings());
        assertTrue(map.opaqueWalls().size() < map.walls().size(), "its water is see-through");
        assertEquals(List.of(), survey.gaps());
        assertEquals(List.of(), survey.blockedSpawns());
        assertFalse(survey.regions().stream().anyMatch(NavMeshSurvey.Region::sealed));
    }

    @Test
    void checkWarnsOfAGapAndOfTheGroundThatItSeals() throws IOException {
        CommandRun run = CommandRun.of("map", "check", tinyMap(wall(60, 0, 10, 48), wall(60, 52, 10, 48)), "--json");

        List<JsonObject> warnings = warnings(run);
        assertEquals(0, run.exitCode());
        assertEquals(List.of("sealed_region", "narrow_gap"), kinds(run));
        assertTrue(warnings.get(0).get("x").getAsDouble() > 7);
        assertEquals(5, warnings.get(1).get("y").getAsDouble(), 0.01);
        assertTrue(warnings.get(1).get("message").getAsString().contains("0.4 tiles wide"));
    }

    @Test
    void checkWarnsOfABlockedSpawnAndAMissingImage() throws IOException {
        Path map = tinyMap(wall(0, 0, 30, 30));
        Files.writeString(
                map,
                Files.readString(map).replace("</map>", "<imagelayer><image source='sky.png'/></imagelayer></map>"));

        CommandRun run = CommandRun.of("map", "check", map, "--json");

        assertEquals(List.of("file", "blocked_spawn"), kinds(run));
        assertTrue(warnings(run).get(0).get("message").getAsString().contains("sky.png"));
    }

    @Test
    void checkWarnsOfAFileThatNoServerWouldTake() throws IOException {
        Files.writeString(folder.resolve("far.tsx"), "<tileset tilewidth='8' tileheight='8'/>");
        Path map = Files.writeString(
                Files.createDirectories(folder.resolve("project/maps")).resolve("a.tmx"),
                Files.readString(tinyMap(wall(40, 40, 20, 20)))
                        .replace("</map>", "<tileset firstgid='99' source='../../far.tsx'/></map>"));

        CommandRun run = CommandRun.of("map", "check", map, "--json");

        assertEquals(List.of("file"), kinds(run));
        assertTrue(warnings(run).get(0).get("message").getAsString().contains("far.tsx, which is outside"));
    }

    @Test
    void checkFailsOnAMapThatCannotBePlayed() throws IOException {
        CommandRun run = CommandRun.of("map", "check", tinyMap(wall(0, 0, 100, 100)), "--json");

        assertEquals(1, run.exitCode());
        assertFalse(run.json().get("ok").getAsBoolean());
        assertTrue(run.err().contains("nowhere for a unit"), run.err());
    }

    @Test
    void renderDrawsTheMeshOnlyWhereAUnitCanStand() throws IOException {
        Path png = folder.resolve("out.png");

        assertEquals(
                0,
                CommandRun.of("map", "render", tinyMap(wall(40, 40, 20, 20)), png, "--navmesh")
                        .exitCode());

        BufferedImage picture = ImageIO.read(png.toFile());
        assertEquals(100, picture.getWidth());
        assertEquals(0, picture.getRGB(50, 50));
        assertNotEquals(0, picture.getRGB(20, 50));
    }

    @Test
    void renderExplainsAPictureTooLargeForTheHeap() throws IOException, InterruptedException {
        Path map = Files.writeString(
                folder.resolve("wide.tmx"),
                "<map orientation='orthogonal' width='100' height='100' tilewidth='64' tileheight='64'/>");
        ProcessBuilder render = ServerProcess.launcher(
                Path.of(System.getProperty("java.home")), folder, "map", "render", map, folder.resolve("out.png"));
        render.command().add(1, "-Xmx64m");

        Process process = render.redirectErrorStream(true).start();
        String err = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertEquals(1, process.waitFor());
        assertTrue(err.contains("wide.tmx: A picture of 6400x6400 pixels") && !err.contains("Exception"), err);
    }

    @Test
    void renderNeverWritesOverTheMap() throws IOException {
        Path map = tinyMap();
        String before = Files.readString(map);

        assertEquals(2, CommandRun.of("map", "render", map, map).exitCode());
        assertEquals(before, Files.readString(map));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2\t5\t8\t5\n2\t5\t5\t5\n",
                "sx\tsy\tgx\tgy\tlength\n2\t5\t8\t5\t6.4\n2\t5\t5\t5\t0",
                "name\tsx\tsy\tgx\tgy\nroute 7\t2\t5\t8\t5\n\t2\t5\t5\t5",
                "my name\tsx\tsy\tgx\tgy\n\"a\t\"\"1\"\"\t2\"\t2\t5\t8\t5\n7\" way\t2\t5\t5\t5",
                "Routes\n\nname;sx;sy;gx;gy\nroute 7;2;5;8;5\n;;;;\nb;2;5;5;5",
                "name,sx,sy,gx,gy\n\"7, east\",2,5,8,5\nb, 2, 5, 5, 5",
                "2 5\t8 5\n2 5 5 5\tthe wall",
                "note\tgy\tgx\tsy\tsx\na\t5\t8\t5\t2\nb\t5\t5\t5\t2",
                "\uFEFFSX\tSY\tGX\tGY\r\n\r\n 2.0 \t5\t8\t5\t\r\n\t\t\t\r\n2 5  5 5\r\n"
            })
    void pathPrintsLengthsHoweverTheTableWasSaved(String table) throws IOException {
        assertEquals(List.of("6.472136", "none"), path(table).out().lines().toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"4\t2\t2\t2\n4 6 2 2\n", "Name;H;Width;X;Y\r\nnorth gate;2;2;4;2\r\n\r\nsouth gate;2;2;4;6\r\n"})
    void pathGoesRoundObstacles(String table) throws IOException {
        assertEquals(List.of("9.211103", "none"), pathAmong(table).out().lines().toList());
    }

    @Test
    void pathFindsNoWayPastObstaclesThatSealTheMap() throws IOException {
        assertEquals(
                List.of("none", "none"),
                pathAmong("4 0 1 4\n6 6 1 50\n").out().lines().toList());
    }

    @Test
    void pathNamesAnObstacleWithoutASize() throws IOException {
        CommandRun run = pathAmong("4 2 2 2\n4 6 -2 2\n");

        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains("line 2: the box is -2.0 by 2.0 tiles"), run.err());
    }

    @Test
    void pathNamesABadCell() throws IOException {
        CommandRun run = path("2\t5\t8\t5\n2\t5,5\t8\t5\n");

        assertEquals(1, run.exitCode());
        assertEquals("", run.out());
        assertTrue(run.err().contains("line 2: sy is '5,5'"), run.err());
    }

    @Test
    void pathNamesALineBreakInALabel() throws IOException {
        CommandRun run = path("name\tsx\tsy\tgx\tgy\n\"route\n7\"\t2\t5\t8\t5\n");

        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains("line 2") && run.err().contains("line break"), run.err());
    }

    @Test
    void pathWarnsOfATableWithNoRows() throws IOException {
        CommandRun run = path("sx\tsy\tgx\tgy\n");

        assertEquals(0, run.exitCode());
        assertEquals("", run.out());
        assertTrue(run.err().contains("has no queries"), run.err());
    }

    @Test
    void pathRefusesALabelThatMayHaveShiftedTheColumns() throws IOException {
        CommandRun run = path("name sx sy gx gy\nroute 7 2 5 8 5\n");

        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains("line 2 has 6 cells, but the header names 5"), run.err());
    }

    @Test
    void checkWarnsOfNoWallsUntilTheFlagNamesThemAndPathObeysIt() throws IOException {
        Path map = tinyMap(wall(40, 40, 20, 20));
        Files.writeString(map, Files.readString(map).replace("Collisions", "Stone Walls"));
        Path queries = Files.writeString(folder.resolve("queries.tsv"), "2 5 8 5");

        CommandRun path =
                CommandRun.of("map", "path", map, "--queries", queries, "--radius", 0, "--walls", "stone walls,moat");

        assertEquals(List.of("walls"), kinds(CommandRun.of("map", "check", map, "--json")));
        assertEquals(List.of(), kinds(CommandRun.of("map", "check", map, "--json", "--walls", "Stone Walls")));
        assertEquals("6.472136", path.out().strip());
        assertTrue(path.err().contains("--walls names 'moat'"), path.err());
    }

    private CommandRun path(String table) throws IOException {
        Path queries = Files.writeString(folder.resolve("queries.tsv"), table);
        return CommandRun.of("map", "path", tinyMap(wall(40, 40, 20, 20)), "--queries", queries, "--radius", 0);
    }

    private CommandRun pathAmong(String table) throws IOException {
        Path queries = Files.writeString(folder.resolve("queries.tsv"), "2 5 8 5\n4.5 3 8 5\n");
        Path obstacles = Files.writeString(folder.resolve("obstacles.tsv"), table);
        return CommandRun.of(
                "map",
                "path",
                tinyMap(wall(40, 40, 20, 20)),
                "--queries",
                queries,
                "--obstacles",
                obstacles,
                "--radius",
                0);
    }

    private Path tinyMap(String... walls) throws IOException {
        return TinyMap.write(folder.resolve("tiny.tmx"), walls);
    }

    private static List<JsonObject> warnings(CommandRun run) {
        return run.json().getAsJsonArray("warnings").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private static List<String> kinds(CommandRun run) {
        return warnings(run).stream()
                .map(warning -> warning.get("kind").getAsString())
                .toList();
    }
}
