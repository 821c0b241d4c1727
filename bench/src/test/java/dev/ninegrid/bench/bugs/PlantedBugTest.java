package dev.ninegrid.bench.bugs;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

@Tag("slow")
class PlantedBugTest {
    private static final Path ROOT = Path.of("..");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    /** Each bug is in another file, so one copy can hold them all. */
    @Test
    void everyPatchAppliesAndCompiles() throws IOException {
        var copy = new GemHuntCopy(ROOT, folder);

        for (PlantedBug bug : PlantedBug.values()) {
            copy.plant(bug);
        }

        assertDoesNotThrow(() -> copy.build(CLASS_PATH));
    }

    @Test
    void exportedTestAndRecordingShowTheBugUntilItIsFixed() throws Exception {
        PlantedBug bug = PlantedBug.STATE_IN_A_FIELD;
        var copy = new GemHuntCopy(ROOT, folder.resolve("game"));
        copy.plant(bug);
        copy.build(CLASS_PATH);

        SimulateRun run = SimulateRun.parse(
                ninegrid("simulate", "--game", copy.folder(), "--seeds", 100, "--steps", 30, "--json"));

        assertTrue(run.hasFound(bug), run::toString);
        assertTrue(run.shrunkSteps() <= 20, run::toString);
        JsonObject failure = run.failure().orElseThrow();
        Path test = compile(Path.of(failure.get("test").getAsString()), copy.folder());
        String recording = failure.getAsJsonArray("recordings").get(0).getAsString();
        String message = assertThrows(AssertionError.class, () -> runTest(test)).getMessage();
        assertTrue(message.contains(bug.symptom), message);
        String replay = ninegrid("replay", recording, "--game", copy.folder());
        assertTrue(replay.contains(bug.symptom), replay);

        copy.fix(bug);
        copy.build(CLASS_PATH);

        assertDoesNotThrow(() -> runTest(test));
        replay = ninegrid("replay", recording, "--game", copy.folder());
        assertTrue(replay.contains("The first difference"), replay);
        assertFalse(replay.contains(bug.symptom), replay);
    }

    private static String ninegrid(Object... arguments) {
        var out = new StringWriter();
        var terminal = new Terminal(
                InputStream.nullInputStream(), new PrintWriter(out, true), new PrintWriter(Writer.nullWriter()));
        NinegridCommand.run(terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return out.toString();
    }

    /** Maven would run the test in the game's folder. This JVM cannot go there, so the test gets the whole path. */
    private static Path compile(Path test, Path game) throws IOException {
        String path = game.toString().replace('\\', '/');
        Files.writeString(test, Files.readString(test).replace("Path.of(\".\")", "Path.of(\"" + path + "\")"));
        String[] arguments = {"-proc:none", "-cp", CLASS_PATH, test.toString()};
        assertEquals(0, ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments));
        return test;
    }

    private static void runTest(Path source) throws IOException, ClassNotFoundException {
        try (var loader = new URLClassLoader(
                new URL[] {source.getParent().toUri().toURL()}, PlantedBugTest.class.getClassLoader())) {
            Class<?> test = loader.loadClass(source.getFileName().toString().replace(".java", ""));
            ReflectionSupport.invokeMethod(
                    ReflectionSupport.findMethod(test, "playsWithoutAFailure").orElseThrow(),
                    ReflectionSupport.newInstance(test));
        }
    }
}
