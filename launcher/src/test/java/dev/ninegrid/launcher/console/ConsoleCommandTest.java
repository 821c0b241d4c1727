package dev.ninegrid.launcher.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.EmbeddedServerFixture;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.world.Position;
import java.io.ByteArrayInputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleCommandTest extends EmbeddedServerFixture {
    @Test
    void consoleCarriesOutAScriptInOrder() throws Exception {
        join("Bo");

        CommandRun run = CommandRun.withInput(
                "\uFEFF/GOTO  2 2.5 \r\n\r\nhéllo \"all\"\r\n/dance\n/wait 0\n/who",
                "console",
                address,
                "--name",
                "Ada",
                "--json");

        assertEquals(0, run.exitCode());
        assertEquals(List.of("joined", "stopped", "chat", "error", "view", "closed"), run.eventNames());
        List<String> lines = run.out().lines().toList();
        assertEquals("{\"event\":\"joined\",\"unit\":2,\"map\":\"tiny\",\"x\":1.0,\"y\":1.0}", lines.get(0));
        assertEquals("{\"event\":\"stopped\",\"x\":2.0,\"y\":2.5}", lines.get(1));
        assertEquals(2, run.events().get(4).getAsJsonArray("units").size());
        assertEquals(
                "{\"event\":\"chat\",\"channel\":\"world\",\"from\":\"Ada\",\"text\":\"héllo \\\"all\\\"\"}",
                lines.get(2));
        assertEquals("héllo \"all\"", next(ClientEvent.Chat.class).line().text());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--seed=2", "--network=Wi-Fi", "--block-udp"})
    void consoleWalksInBothModesAndIsKnockedIntoAWall(String flag) {
        CommandRun run = CommandRun.withInput(
                "/goto 2 1\n/sync frames\n/run on\n/goto 1 1.5\n/sync state\n/knock 0 5\n",
                "console",
                address,
                "--name",
                "Ada",
                "--sync",
                "state",
                flag,
                "--json");

        List<JsonObject> stops = run.events().stream()
                .filter(event -> event.get("event").getAsString().equals("stopped"))
                .toList();
        assertEquals(0, run.exitCode(), run.err());
        assertEquals("{\"event\":\"stopped\",\"x\":2.0,\"y\":1.0}", stops.get(0).toString());
        assertEquals("{\"event\":\"stopped\",\"x\":1.0,\"y\":1.5}", stops.get(1).toString());
        assertEquals(2.7, stops.get(2).get("x").getAsDouble(), 0.01);
    }

    @Test
    void serverThatIsNoSandboxRefusesAKnockback() throws Exception {
        try (var hosted = GameServer.start(new ServerSetup(), GameSource.map(map))) {
            CommandRun run = CommandRun.withInput(
                    "/knock 0 1", "console", "127.0.0.1:" + hosted.address().getPort(), "--name", "Ada");

            assertTrue(run.err().contains("--sandbox"), run.err());
            assertFalse(run.out().contains("stopped"), run.out());
        }
    }

    @Test
    void consoleRegistersChangesItsPasswordAndIsAskedForItNextTime() {
        CommandRun first = CommandRun.withVariables(
                Map.of("NINEGRID_PASSWORD", "first one", "NINEGRID_NEW_PASSWORD", "second one"),
                "/goto 2 2\n/password\n/kick Bo",
                "console",
                address,
                "--name",
                "Ada",
                "--register",
                "--json");
        CommandRun unasked = CommandRun.of("console", address, "--name", "Ada");
        CommandRun asked = CommandRun.withSecrets(List.of("second one"), "", "console", address, "--name", "ADA");

        assertEquals(List.of("joined", "stopped", "notice", "error", "closed"), first.eventNames());
        assertEquals(1, unasked.exitCode());
        assertTrue(
                unasked.err().contains("belongs to an account") && unasked.err().contains("NINEGRID_PASSWORD"),
                unasked.err());
        assertEquals(0, asked.exitCode(), asked.err());
        assertTrue(
                asked.out()
                        .matches("(?s)You are Ada .* at "
                                + Pattern.quote(Position.ofTiles(2, 2).toString()) + ".*"),
                asked.out());
    }

    @Test
    void consoleFinishesItsWalkAcrossACut() {
        CommandRun run = CommandRun.withInput(
                "/goto 9 9\n/goto 1 9", "console", address, "--name", "Ada", "--cut-after", 0.5, "--json");

        assertEquals(
                List.of("joined", "reconnecting", "reconnected", "stopped", "stopped", "closed"), run.eventNames());
        assertEquals(
                "{\"event\":\"stopped\",\"x\":9.0,\"y\":9.0}",
                run.events().get(3).toString());
    }

    @Test
    void consoleLosesNoLineToTheChatLimit() {
        CommandRun run = CommandRun.withInput("line\n".repeat(23), "console", address, "--name", "Ada");

        assertEquals(23, run.out().lines().filter("[world] Ada: line"::equals).count());
        assertEquals("", run.err());
    }

    @Test
    void consoleHasThePanelsCommandsAndPrintsNoControlCharacter() throws Exception {
        join("Bo");

        CommandRun run = CommandRun.withInput(
                "/room create den\n/#den\nplain \u001B[2J\u202E\n/w bo שלום\n/s hi\n/p nobody\n",
                "console",
                address,
                "--name",
                "דן");

        assertLinesMatch(
                List.of(
                        ">> greeting and outcomes >>",
                        "[#den] \u2068דן\u2069: plain [2J",
                        "[whisper] \u2068דן\u2069 to Bo: שלום",
                        "[nearby] \u2068דן\u2069: hi",
                        "You logged out."),
                run.out().lines().toList());
        assertTrue(run.err().startsWith("You are not in the channel 'party'"), run.err());
    }

    @Test
    void consoleNamesBadLinesAndGoesOn() {
        byte[] script =
                ("x".repeat(40_000) + "\n" + "y".repeat(100_000) + "\ncafé\n/goto 1,5 2\nok\n").getBytes(ISO_8859_1);

        CommandRun run =
                CommandRun.withInput(new ByteArrayInputStream(script), "console", address, "--name", "Ada", "--json");

        assertEquals(List.of("joined", "error", "error", "error", "error", "chat", "closed"), run.eventNames());
        assertTrue(run.events().get(3).toString().contains("UTF-8"));
    }

    @Test
    void consoleThatWaitsForInputEndsWhenTheServerStops() throws Exception {
        join("Bo");
        try (var keyboard = new PipedOutputStream();
                var input = new PipedInputStream(keyboard)) {
            CompletableFuture<CommandRun> console = CompletableFuture.supplyAsync(
                    () -> CommandRun.withInput(input, "console", address, "--name", "Ada"));
            next(ClientEvent.Arrived.class);

            world.close();

            assertEquals(1, console.get().exitCode());
            assertTrue(console.get().err().startsWith("The server has stopped."));
        }
    }

    @Test
    void consoleAndBotsFailWhereTheServerHasGone() {
        world.close();

        CommandRun bots = CommandRun.of("bots", address, "--count", 3, "--seconds", 600, "--json");
        CommandRun console = CommandRun.of("console", address, "--name", "Ada", "--json");

        assertEquals(1, bots.exitCode());
        assertEquals(0, bots.json().get("connected").getAsInt());
        assertEquals(1, console.exitCode());
        assertTrue(console.json().get("reason").getAsString().contains("refused the connection"));
    }
}
