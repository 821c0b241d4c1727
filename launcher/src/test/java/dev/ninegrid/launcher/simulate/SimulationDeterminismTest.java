package dev.ninegrid.launcher.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A second JVM also has other identity hashes, and another order in each {@code Set.of} and {@code Map.of}. */
@Tag("slow")
class SimulationDeterminismTest {
    @Test
    void sameSeedsGiveTheSameRunOnJdk25(@TempDir Path folder) throws Exception {
        String jdk = System.getenv("NINEGRID_TEST_JDK_25");
        assumeTrue(jdk != null, "Set NINEGRID_TEST_JDK_25 to the folder of a JDK 25 to run this test");
        Object[] arguments = {"simulate", "--seeds", 1, "--players", 3, "--steps", 100, "--json", "--out", folder};

        Process other = ServerProcess.launcher(Path.of(jdk), folder, arguments)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            CommandRun own = CommandRun.of(arguments);
            String report = new String(other.getInputStream().readAllBytes(), UTF_8);

            assertEquals(List.of(0, 0), List.of(own.exitCode(), other.waitFor()), own.out() + own.err() + report);
            assertEquals(digestIn(own.out()), digestIn(report));
        } finally {
            other.destroyForcibly();
        }
    }

    private static String digestIn(String report) {
        return JsonParser.parseString(report).getAsJsonObject().get("digest").getAsString();
    }
}
