package dev.ninegrid.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.launcher.starter.StarterProject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.StubEngineJar;
import dev.ninegrid.testkit.TestWorld;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class CommandLineTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "play",
                "connect",
                "forget",
                "server",
                "console",
                "bots",
                "map",
                "map check",
                "map render",
                "map path"
            })
    void everyCommandHasHelp(String command) {
        CommandRun run = CommandRun.of((Object[]) (command + " --help").split(" "));

        assertEquals(0, run.exitCode());
        assertTrue(run.out().startsWith("Usage: ninegrid " + command), run.out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sever                                             | 2 | ninegrid server
            server --port 70000                               | 2 | from 0 to 65535
            server --port abc                                 | 2 | abc
            play --bots -1                                    | 2 | from 0 to 2000
            connect http://localhost                          | 2 | HOST:PORT
            console localhost:0 --name Ada                    | 2 | 1 to 65535
            console localhost                                 | 2 | --name
            console localhost --name abcdefghijklmnopqrstuvwxyz | 2 | 24
            bots localhost --count 0 --seconds 1              | 2 | from 1 to 10000
            bots localhost --count 1 --seconds NaN            | 2 | --seconds
            bots localhost --count 1 --seconds 1 --loss 101   | 2 | from 0 to 100 percent
            bots localhost --count 1 --seconds 1 --max lag=5  | 2 | click_to_move_ms_p99
            bots localhost --count 1 --seconds 1 --max frames | 2 | FIGURE=N
            bots localhost --count 1 --seconds 1 --scenario reconnect-storm --reconnect 0 | 2 | leave it out
            console localhost --name Ada --sync lockstep      | 2 | STATE
            console localhost --name Ada --stall 10000        | 2 | before the next
            connect localhost --network dialup                | 2 | wifi, mobile
            play --latency -1                                 | 2 | from 0 to 5000 ms
            map                                               | 2 | subcommand
            map render a.tmx a.tmx                            | 2 | .png
            server --map absent.tmx                           | 1 | absent.tmx
            play --map absent.tmx                             | 1 | absent.tmx
            map path a.tmx --queries absent.tsv               | 1 | absent.tsv
            """)
    void mistakeGetsASentenceAndItsExitCode(String arguments, int exitCode, String expected) {
        CommandRun run = CommandRun.of((Object[]) arguments.split(" "));

        assertEquals(exitCode, run.exitCode(), run.err());
        assertTrue(run.err().contains(expected), run.err());
        assertFalse(run.err().contains("Exception"), run.err());
        assertEquals("", run.out());
    }

    @Test
    void portThatIsTakenOnlyForUdpIsNamedAsSuch() throws Exception {
        try (var taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            CommandRun run = CommandRun.of("server", "--port", taken.getLocalPort());

            assertEquals(1, run.exitCode());
            assertTrue(run.err().contains(taken.getLocalPort() + " for UDP"), run.err());
        }
    }

    @Test
    void portInUseIsNamed() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CommandRun run = CommandRun.of("server", "--port", taken.getLocalPort());

            assertEquals(1, run.exitCode());
            assertTrue(run.err().startsWith("Cannot listen on 127.0.0.1:" + taken.getLocalPort()), run.err());
        }
    }

    @Test
    void newProjectLoadsAndNothingIsOverwritten(@TempDir Path folder) throws Exception {
        Path game = folder.resolve("My 1st Game");
        StarterProject.write(game, StubEngineJar.write(folder.resolve("engine.jar"), "1.0.0", ""));

        TestWorld world = TestWorld.start(game, rules -> rules.declare(Attribute.integer("worth", 1)));
        assertEquals(List.of(), world.warnings());
        assertEquals(5, world.zone("meadow").units().size());
        assertTrue(Files.readString(game.resolve("game.json")).contains("\"my_1st_game_b20ebb55\""));
        assertTrue(Files.readString(game.resolve("game.json")).contains("\"title\": \"My 1st Game\""));
        assertTrue(CommandRun.of("new", game).err().contains("not an empty folder"));
        assertTrue(CommandRun.of("server", "--game", game).err().contains("Run 'mvn package'"));
        assertTrue(CommandRun.of("server", "--game", folder).err().contains("ninegrid new DIR"));
    }
}
