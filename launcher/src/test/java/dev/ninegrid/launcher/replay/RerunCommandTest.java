package dev.ninegrid.launcher.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import dev.ninegrid.simulation.world.WorldOptions;
import dev.ninegrid.testkit.TestReplay;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Records a small game whose rules are in a jar, as a server would load them, and runs that again. */
@Tag("slow")
class RerunCommandTest {
    private static final Path RELEASED = Path.of("src/test/compatibility/0.1.0");

    private static final String DATA = """
            { "id": "mine", "items": { "ore": { "name": "Ore" } }, "actions": { "dig": {} } }""";

    private static final String MAP =
            "<map orientation='orthogonal' width='20' height='20' tilewidth='8' tileheight='8'/>";

    private static final String RULES = """
            import dev.ninegrid.api.*;
            public class Mine implements Game {
                private int digs;
                public void define(Rules rules) {
                    rules.invariant("little ore", zone -> zone.players().stream().allMatch(one -> one.count("ore") < 100));
                    rules.action("dig", dig -> pay(dig.player()));
                }
                private void pay(Player player) {
                    player.give("ore", %s);
                }
            }""";

    @TempDir
    static Path folder;

    /** Pays by a count that it keeps in a field, so it runs the same only if a reload makes new rules. */
    private static Path game;

    private static Path generous;
    private static Path recording;

    /** Its reload changed the rules from {@link #game} to {@link #generous}. */
    private static Path changedMidway;

    @BeforeAll
    static void recordBoth() throws IOException {
        game = build("game", "++digs");
        generous = build("generous", "100");
        recording = record(game, game);
        changedMidway = record(game, generous);
    }

    private static Path build(String name, String reward) throws IOException {
        Path root = folder.resolve(name);
        write(root.resolve("game.json"), DATA);
        write(root.resolve("maps/pit.tmx"), MAP);
        Path classes = root.resolve("classes");
        write(classes.resolve("META-INF/services/dev.ninegrid.api.Game"), "Mine");
        compile(write(root.resolve("Mine.java"), RULES.formatted(reward)), classes);
        runTool("jar", "cf", Files.createDirectory(root.resolve("lib")).resolve("rules.jar"), "-C", classes, ".");
        return root;
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static void compile(Path source, Path classes) {
        runTool(
                "javac",
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                source);
    }

    private static void runTool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertEquals(0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words));
    }

    /** Ada digs every two seconds, and the game is reloaded after her third time. */
    private static Path record(Path before, Path after) throws IOException {
        Path files = Files.createTempDirectory(folder, "recordings");
        var config = new RecordingConfig(
                files,
                RecordingConfig.When.WITH_PLAYERS,
                Runnable::run,
                InstantSource.system(),
                () -> PublishedGame.NONE);
        var world = new SimulatedWorld(
                previous -> new GameLoader(null, file -> {}).folder(previous == null ? before : after, (Path) null),
                new WorldOptions(1, false, false, false, config, handler -> {}));
        world.settle();
        SimulatedPlayer ada = world.join("Ada");
        ada.click(new Point(18, 18));
        for (int dig = 1; dig <= 6; dig++) {
            world.advance(50);
            if (dig == 4) {
                world.reload();
                world.advance(25);
            }
            if (dig < 4 || before.equals(after)) {
                ada.request(SimulatedPlayer.action("dig"));
            }
        }
        world.advance(5);
        world.stop();
        try (Stream<Path> written = Files.list(files)) {
            return written.findAny().orElseThrow();
        }
    }

    private static void assertRun(int exitCode, CommandRun run, String... parts) {
        assertEquals(exitCode, run.exitCode(), run.toString());
        for (String part : parts) {
            assertTrue((run.out() + run.err()).contains(part), part + " in " + run);
        }
    }

    @Test
    void sameRulesRunWithNoDifference() {
        CommandRun run = CommandRun.of("replay", recording, "--game", game);

        assertRun(0, run, "with no difference and no fault");
        assertFalse(run.out().contains("Changed"), run.out());
    }

    @Test
    void changedRulesGiveTheFirstDifferenceAndTheBrokenInvariant() {
        assertRun(
                1,
                CommandRun.of("replay", recording, "--game", generous),
                "Changed since it was recorded: the rules.",
                "The first difference is in frame 52 (0:02.0)",
                "Ada #1, item ore",
                "recorded: 1",
                "now:      100",
                "changed by action 'dig' by Ada, at Mine.java:9",
                "invariant 'little ore' (Mine.java:5) does not hold");
        assertRun(0, CommandRun.of("replay", recording, "--game", generous, "--to", "1.5"), "no difference");
    }

    @Test
    void handlerThatThrowsIsShownWithTheGamesLines() throws IOException {
        CommandRun run = CommandRun.of("replay", recording, "--game", build("broken", "1 / digs"));

        assertRun(1, run, "A fault in frame 51", "ArithmeticException", "at Mine.pay(Mine.java:9)");
        assertFalse(run.out().contains("at dev.ninegrid"), run.out());
    }

    @Test
    void reloadThatChangedTheRulesIsExplainedWithFlagsThatWork() {
        CommandRun whole = CommandRun.of("replay", changedMidway, "--game", generous);
        assertRun(1, whole, "was reloaded with changes", "differs from yours in the rules");
        Matcher flags = Pattern.compile("--from (\\S+) +ran your version").matcher(whole.out());
        assertTrue(flags.find(), whole.out());

        assertRun(0, CommandRun.of("replay", changedMidway, "--game", generous, "--from", flags.group(1)));
    }

    @Test
    void whatCannotRunAgainSaysWhy() throws IOException {
        Path renamed = build("renamed", "1");
        Files.move(renamed.resolve("maps/pit.tmx"), renamed.resolve("maps/cave.tmx"));

        assertRun(1, CommandRun.of("replay", RELEASED.resolve("zone.ngrec"), "--game", game), "is in format 1");
        assertRun(1, CommandRun.of("replay", RELEASED.resolve("client.ngrec"), "--game", game), "one player's view");
        assertRun(
                1,
                CommandRun.of("replay", recording, "--game", RELEASED.resolve("game")),
                "of the game 'mine', and this is 'meadow'");
        assertRun(1, CommandRun.of("replay", recording, "--game", renamed), "the map 'pit', which the game does not");
        assertRun(1, CommandRun.of("replay", recording, "--game", folder), "game.json");
        assertRun(2, CommandRun.of("replay", recording, "--game", game, "--bundled-game"), "not both");

        write(renamed.resolve("maps/pit.tmx"), MAP.replace("'20'", "'9'"));
        Files.delete(renamed.resolve("maps/cave.tmx"));
        assertRun(1, CommandRun.of("replay", recording, "--game", renamed), "the rules and the maps");
    }

    @Test
    void storedRecordingOfFormat2RunsFromEachCheckpoint() {
        Path stored = RELEASED.resolveSibling("zone-format-2.ngrec");
        Path rules = RELEASED.resolve("game");

        // Another release may move units differently, so a difference is allowed.
        String whole = CommandRun.of("replay", stored, "--game", rules).out();
        String afterReload =
                CommandRun.of("replay", stored, "--game", rules, "--from", "4").out();

        assertTrue(whole.matches("(?s).*Ran 127 frames, .* no fault in the rules.*"), whole);
        assertTrue(afterReload.matches("(?s).*Ran 60 frames, .* no fault in the rules.*"), afterReload);
    }

    @Test
    void format1ExportsATestEvenIfEveryPlayerHasLeftByTheEnd() {
        Path test = folder.resolve("OldTest.java");

        assertRun(0, CommandRun.of("replay", RELEASED.resolve("zone.ngrec"), "--export-test", test));

        compile(test, folder.resolve("old-classes"));
    }

    @Test
    void intactPartOfACutOrDamagedFileRuns() throws IOException {
        byte[] bytes = Files.readAllBytes(recording);
        Path cut = Files.write(folder.resolve("cut.ngrec"), Arrays.copyOf(bytes, bytes.length * 3 / 4));
        bytes[bytes.length * 3 / 4] ^= 1;
        Path damaged = Files.write(folder.resolve("damaged.ngrec"), bytes);

        assertRun(0, CommandRun.of("replay", cut, "--game", game), "cut short", "no difference");
        assertRun(1, CommandRun.of("replay", damaged, "--game", game), "is damaged", "no difference");
    }

    @Test
    void publicCopyPlaysButHasNoPrivatePart() throws IOException {
        Path copy = folder.resolve("public.ngrec");

        assertRun(0, CommandRun.of("replay", recording, "--export-public", copy));

        assertEquals(
                CommandRun.of("replay", recording, "--verify").out(),
                CommandRun.of("replay", copy, "--verify").out());
        assertEquals(List.of(), Recording.open(copy).checkpointFrames());
        assertRun(1, CommandRun.of("replay", copy, "--game", game), "has no private state");
        assertRun(1, CommandRun.of("replay", recording, "--export-public", recording), "is the recording itself");
        assertRun(1, CommandRun.of("replay", recording, "--export-public", game.resolve("game.json")), "no recording");
    }

    @Test
    void exportedTestStartsFromTheRecordedStateAndNamesWhatOtherRulesChange() throws Exception {
        Path test = game.resolve("src/test/java/mine/DigTest.java");
        assertRun(0, CommandRun.of("replay", recording, "--export-test", test, "--from", "9"), "DigTest.excerpt.ngrec");
        String source = Files.readString(test);
        assertTrue(source.contains("Path.of(\"src/test/java/mine/DigTest.excerpt.ngrec\")"), source);

        // A test runs in its game's folder, which this JVM cannot change to.
        String inGame = "Path.of(\"" + game.toString().replace("\\", "\\\\") + "\")";
        write(test, source.replace("Path.of(\"src", inGame + ".resolve(\"src").replace("Path.of(\".\")", inGame));
        Path classes = folder.resolve("test-classes");
        compile(test, classes);

        runExported(classes, game);
        assertTrue(assertThrows(AssertionError.class, () -> runExported(classes, generous))
                .getMessage()
                .contains("invariant 'little ore'"));
        TestReplay atStart =
                withRulesOf(game, classes, () -> TestReplay.start(game, test.resolveSibling("DigTest.excerpt.ngrec")));
        assertEquals(1 + 2 + 3, atStart.player("Ada").count("ore"));
    }

    private static void runExported(Path classes, Path rules) throws Exception {
        withRulesOf(rules, classes, () -> {
            Class<?> type = Thread.currentThread().getContextClassLoader().loadClass("mine.DigTest");
            Method method = type.getDeclaredMethods()[0];
            return ReflectionSupport.invokeMethod(method, ReflectionSupport.newInstance(type));
        });
    }

    private static <T> T withRulesOf(Path rules, Path testClasses, Callable<T> task) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        URL[] path = {
            testClasses.toUri().toURL(), rules.resolve("classes").toUri().toURL()
        };
        try (var loader = new URLClassLoader(path, before)) {
            thread.setContextClassLoader(loader);
            return task.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
