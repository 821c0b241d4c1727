package dev.ninegrid.launcher.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.TestGameFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SimulateCommandTest {
    @TempDir
    Path folder;

    @Test
    void failureIsNamedShrunkAndWritten() throws IOException {
        Path game = TestGameFolder.write(folder.resolve("my game"), OverdraftRules.class, "");
        Path test = folder.resolve("DebtTest.java");

        CommandRun search = CommandRun.of("simulate", "--game", game, "--json");
        JsonObject failure = search.json().getAsJsonObject("failure");
        CommandRun again = CommandRun.of(
                "simulate", "--game", game, "--seed", failure.get("seed").getAsLong(), "--export-test", test);

        assertEquals(List.of(1, 1), List.of(search.exitCode(), again.exitCode()));
        assertEquals("invariant", failure.get("kind").getAsString());
        assertEquals(3, failure.getAsJsonArray("steps").size(), search.out());
        assertTrue(Path.of(failure.get("test").getAsString()).startsWith(game.resolve("target")));
        assertTrue(
                Files.size(Path.of(failure.getAsJsonArray("recordings").get(0).getAsString())) > 0);
        assertTrue(again.out().contains("'no debt' from OverdraftRules.java:"), again.out());
        assertTrue(again.out().contains("Shrunk to 3 steps"), again.out());
        assertTrue(Files.readString(test).contains("class DebtTest"));
    }

    @Test
    void passingSearchListsWhatItMissedAndHidesWhatTheGamePrints() throws IOException {
        Path game = TestGameFolder.write(folder, OverdraftRules.class, "");
        PrintStream before = System.out;
        var printed = new ByteArrayOutputStream();
        CommandRun run;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            run = CommandRun.of("simulate", "--game", game, "--seeds", 2, "--steps", 1);
        } finally {
            System.setOut(before);
        }

        assertEquals(0, run.exitCode(), run.err());
        assertTrue(run.out().contains("command /spend (OverdraftRules.java:"), run.out());
        assertFalse(printed.toString(UTF_8).contains("defining"));
        assertFalse(Files.exists(game.resolve("target")));
    }

    @Test
    void bundledGameHasNoFailure() {
        CommandRun run = CommandRun.of("simulate", "--seeds", 2, "--steps", 60, "--json");

        assertEquals(0, run.exitCode(), run.out());
        assertTrue(run.json().get("game_seconds").getAsLong() > 60);
    }

    @Test
    void mistakesAreExplainedBeforeTheSearch() throws IOException {
        Path file = Files.writeString(folder.resolve("game.json"), "{");
        for (List<Object> flag : List.of(
                List.<Object>of("--seeds", 0),
                List.<Object>of("--players", 101),
                List.<Object>of("--steps", -1),
                List.<Object>of("--seconds", "NaN"),
                List.<Object>of("--out", file))) {
            CommandRun run = CommandRun.of("simulate", flag.get(0), flag.get(1));

            assertEquals(2, run.exitCode());
            assertTrue(run.err().contains(flag.get(0).toString()), run.err());
        }

        CommandRun broken = CommandRun.of("simulate", "--game", folder, "--json");

        assertEquals(1, broken.exitCode());
        assertTrue(broken.json().get("error").getAsString().contains("game.json"), broken.out());
    }
}
