package dev.ninegrid.launcher.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.embedded.EmbeddedServerManager;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two stored recordings were made on JDK 17. Every later Ninegrid must verify them as they are. */
@Tag("slow")
class ReplayCommandTest {
    private static final String CLIENT = "client.ngrec";
    private static final String ZONE = "zone.ngrec";

    @TempDir
    Path folder;

    private Path copyOf(String name) throws IOException {
        return Files.copy(
                Path.of("src/test/compatibility/0.1.0", name),
                folder.resolve(name),
                StandardCopyOption.REPLACE_EXISTING);
    }

    private static void assertFails(int exitCode, String cause, CommandRun run) {
        assertEquals(exitCode, run.exitCode(), run.toString());
        assertTrue(run.err().contains(cause), run.err());
    }

    @ParameterizedTest
    @CsvSource({
        CLIENT + ", Played 271 frames (0:10.6). All of its 90 checksums match.",
        ZONE + ", Played 560 frames (0:22.2). All of its 138 checksums match."
    })
    void storedRecordingsVerify(String name, String verdict) throws IOException {
        CommandRun run = CommandRun.of("replay", copyOf(name), "--verify");

        assertEquals(0, run.exitCode(), run.err());
        assertTrue(run.out().startsWith(verdict), run.out());
    }

    @Test
    void storedAndNewRecordingsVerifyOnJdk25() throws Exception {
        String jdk = System.getenv("NINEGRID_TEST_JDK_25");
        assumeTrue(jdk != null, "Set NINEGRID_TEST_JDK_25 to the folder of a JDK 25 to run this test");
        assertTrue(Files.readString(Path.of(jdk, "release")).contains("JAVA_VERSION=\"25"), jdk);
        Path made = folder.resolve("made.ngrec");
        try (var connector = new Connector(1);
                var world = new EmbeddedServerManager(
                        connector, null, WallNames.NONE, 5, folder.resolve("data"), InetAddress.getLoopbackAddress())) {
            ServerAddress address = world.open(TinyMap.write(folder.resolve("tiny.tmx"), TinyMap.wall(30, 0, 20, 60)))
                    .address();
            assertEquals(
                    0,
                    CommandRun.withInput("/goto 8 1\n", "console", address, "--name", "Ada", "--record", made)
                            .exitCode());
        }

        for (Path file : List.of(made, copyOf(CLIENT), copyOf(ZONE))) {
            Process other = ServerProcess.launcher(Path.of(jdk), folder, "replay", file, "--verify")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String verdict = new String(other.getInputStream().readAllBytes(), UTF_8);

            assertEquals(0, other.waitFor(), verdict);
            assertTrue(verdict.contains(" match."), verdict);
            assertEquals(CommandRun.of("replay", file, "--verify").out(), verdict);
        }
    }

    @Test
    void damagedOneFailsNamingItsFrames() throws IOException {
        Path file = copyOf(ZONE);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);

        assertFails(1, "is damaged in frames ", CommandRun.of("replay", file, "--verify"));
    }

    @Test
    void cutOneVerifiesUpToTheCutAndSaysSo() throws IOException {
        Path file = copyOf(ZONE);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 10_000));

        CommandRun run = CommandRun.of("replay", file, "--verify");

        assertEquals(0, run.exitCode());
        assertTrue(
                run.err().contains("cut short after frame") && run.out().contains("checksums match"), run.toString());
    }

    @Test
    void exportsAStretchButNotOverATestThatIsThere() throws IOException {
        Path test = folder.resolve("PenTest.java");
        Path trace = folder.resolve("trace.json");
        Object[] call = {
            "replay", copyOf(ZONE), "--export-test", test, "--export-trace", trace, "--from", "0:05", "--to", "9.5"
        };

        assertEquals(0, CommandRun.of(call).exitCode());

        assertTrue(Files.readString(test).contains("world.join(\"Ada\", \"pen\""));
        assertTrue(Files.readString(trace).contains("\"name\":\"Encode\""));
        assertFails(1, "is there already", CommandRun.of(call));
    }

    @Test
    void wrongCallsNameTheRemedy() throws IOException {
        Path file = copyOf(CLIENT);
        Path trace = folder.resolve("trace.json");

        assertFails(1, "is not there", CommandRun.of("replay", folder.resolve("none.ngrec"), "--verify"));
        assertFails(1, "is no recording", CommandRun.of("replay", folder, "--verify"));
        assertFails(2, "Add --export-test", CommandRun.of("replay", file, "--from", "1"));
        assertFails(2, "is no time", CommandRun.of("replay", file, "--export-trace", trace, "--to", "soon"));
        assertFails(2, "is empty", CommandRun.of("replay", file, "--export-trace", trace, "--from", "1:00"));
        assertFails(
                1,
                "cannot name a class",
                CommandRun.of("replay", file, "--export-test", folder.resolve("my test.java")));
    }
}
