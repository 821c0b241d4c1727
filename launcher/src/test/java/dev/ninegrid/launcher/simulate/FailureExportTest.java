package dev.ninegrid.launcher.simulate;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.TestGameFolder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

@Tag("slow")
class FailureExportTest {
    private static final String SYMPTOM = "no debt";

    @Test
    void exportedTestAndRecordingShowTheBugUntilItIsFixed(@TempDir Path folder) throws Exception {
        Path game = TestGameFolder.write(folder, OverdraftRules.class, "");

        JsonObject failure = CommandRun.of("simulate", "--game", game, "--steps", 30, "--json")
                .json()
                .getAsJsonObject("failure");

        Path test = compile(Path.of(failure.get("test").getAsString()), game);
        String recording = failure.getAsJsonArray("recordings").get(0).getAsString();
        String message = assertThrows(AssertionError.class, () -> runTest(test)).getMessage();
        assertTrue(message.contains(SYMPTOM), message);
        String replay = CommandRun.of("replay", recording, "--game", game).out();
        assertTrue(replay.contains(SYMPTOM), replay);

        TestGameFolder.write(folder, NoOverdraftRules.class, "");

        assertDoesNotThrow(() -> runTest(test));
        replay = CommandRun.of("replay", recording, "--game", game).out();
        assertTrue(replay.contains("The first difference"), replay);
        assertFalse(replay.contains(SYMPTOM), replay);
    }

    /** Maven would run the test in the game's folder. This JVM cannot go there, so the test gets the whole path. */
    private static Path compile(Path test, Path game) throws IOException {
        String path = game.toString().replace('\\', '/');
        Files.writeString(test, Files.readString(test).replace("Path.of(\".\")", "Path.of(\"" + path + "\")"));
        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), test.toString()
        };
        assertEquals(0, ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments));
        return test;
    }

    private static void runTest(Path source) throws IOException, ClassNotFoundException {
        try (var loader = new URLClassLoader(
                new URL[] {source.getParent().toUri().toURL()}, FailureExportTest.class.getClassLoader())) {
            Class<?> test = loader.loadClass(source.getFileName().toString().replace(".java", ""));
            ReflectionSupport.invokeMethod(
                    ReflectionSupport.findMethod(test, "playsWithoutAFailure").orElseThrow(),
                    ReflectionSupport.newInstance(test));
        }
    }
}
