package dev.ninegrid.launcher.console;

import static dev.ninegrid.launcher.testing.TinyMap.wall;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.launcher.embedded.EmbeddedServerManager;
import dev.ninegrid.launcher.testing.BundledMaps;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.world.Position;
import java.io.ByteArrayInputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The console, the bots and map reloading, against the real embedded server on loopback. */
class ConsoleCommandTest {
    private final Connector connector = new Connector(1);

    private final BlockingQueue<ClientEvent> heard = new LinkedBlockingQueue<>();
    private EmbeddedServerManager world;
    private LocalServerProvider.LocalEndpoint endpoint;
    private Path map;
    private ServerAddress address;

    @BeforeEach
    void startServer(@TempDir Path folder) throws Exception {
        map = TinyMap.write(folder.resolve("tiny.tmx"), wall(30, 0, 20, 20));
        world = new EmbeddedServerManager(
                connector, null, WallNames.NONE, 0, folder.resolve("data"), InetAddress.getLoopbackAddress());
        endpoint = world.open(map);
        address = endpoint.address();
    }

    @AfterEach
    void stop() {
        world.close();
        connector.close();
    }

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
    void botsInStateSyncFeelTheSimulatedLatency() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                5,
                "--seconds",
                3,
                "--sync",
                "state",
                "--latency",
                200,
                "--jitter",
                10,
                "--loss",
                2,
                "--json");

        assertEquals(0, run.exitCode(), run.err());
        assertEquals(0, run.json().get("checksums_verified").getAsInt());
        assertTrue(run.json().get("click_to_move_ms_p50").getAsDouble() >= 180, run.out());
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
    void botsWithAccountsComeBackFromACutOnlyIfTold() {
        Map<String, String> password = Map.of("NINEGRID_PASSWORD", "long enough");
        CommandRun back = CommandRun.withVariables(
                password,
                "",
                "bots",
                address,
                "--count",
                3,
                "--seconds",
                3,
                "--register",
                "--cut-after",
                0.5,
                "--reconnect",
                9,
                "--json");
        CommandRun lost = CommandRun.withVariables(
                password, "", "bots", address, "--count", 3, "--seconds", 60, "--cut-after", 0.5, "--json");

        assertEquals(
                List.of(0, 3),
                List.of(back.exitCode(), back.json().get("reconnects").getAsInt()),
                back.err());
        assertEquals(
                List.of(1, 3),
                List.of(lost.exitCode(), lost.json().get("disconnects").getAsInt()));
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
    void botsReportWhatTheyMeasured() {
        CommandRun run = CommandRun.of("bots", address, "--count", 10, "--seconds", 2, "--json");

        JsonObject report = run.json();
        assertEquals(0, run.exitCode());
        assertEquals(10, report.get("connected").getAsInt());
        assertEquals(
                0, report.get("disconnects").getAsInt() + report.get("desyncs").getAsInt());
        for (String figure : List.of(
                "frames",
                "checksums_verified",
                "bytes_in_per_client_per_second",
                "click_to_move_ms_p50",
                "click_to_move_ms_p99")) {
            assertTrue(report.get(figure).getAsDouble() > 0, figure);
        }
    }

    @Test
    void botsFailOnEachThresholdThatIsMissedOrWasNotMeasured() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                2,
                "--seconds",
                0.5,
                "--scenario",
                "idle",
                "--min",
                "Frames=1",
                "--max",
                "connected=1",
                "--max",
                "connected = 5",
                "--max",
                "click_to_move_ms_p99=100");

        assertEquals(1, run.exitCode(), run.err());
        assertEquals(
                List.of(
                        "Failed: connected must be at most 1, but is 2.",
                        "Failed: click_to_move_ms_p99 must be at most 100, but was not measured."),
                run.out().lines().filter(line -> line.startsWith("Failed")).toList());
    }

    @Test
    void botsCountAStallThatLastsPastTheEnd() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                1,
                "--seconds",
                4.5,
                "--stall",
                2_900,
                "--stall-every",
                3,
                "--max",
                "frame_gap_ms_max=1000");

        assertEquals(1, run.exitCode(), run.out() + run.err());
        assertTrue(run.out().contains("Failed: frame_gap_ms_max must be at most 1000, but is"), run.out());
    }

    @Test
    void botsRampUpAndAllComeBackFromAStorm() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                5,
                "--seconds",
                0.5,
                "--ramp-up",
                0.5,
                "--scenario",
                "reconnect-storm",
                "--json");

        assertEquals(0, run.exitCode(), run.out());
        assertEquals(5, run.json().get("reconnects").getAsInt());
        assertTrue(run.json().get("reconnect_ms_p99").getAsDouble() > 0);
    }

    @Test
    void botsHearEachOthersChat() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                10,
                "--seconds",
                3,
                "--scenario",
                "chat",
                "--min",
                "lines_heard=2",
                "--min",
                "chat_ms_max=0");

        assertEquals(0, run.exitCode(), run.out());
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

    @Test
    void clientWithNothingDownloadsTheWholeTown() throws Exception {
        address = world.open(null).address();

        GameMap fetched = join("Ada").fetchMap(progress -> {}).get();

        assertEquals(BundledMaps.open("town").walls(), fetched.walls());
        assertEquals(
                ClientMap.of(BundledMaps.open("town")).names(), fetched.bundle().names());
        assertEquals(List.of(), fetched.warnings());
    }

    @Test
    void savingReloadsTheMapAndABrokenSaveKeepsTheOldOne() throws Exception {
        GameClient ada = joinAsOwner();
        assertEquals(1, wallsSeenBy(ada));

        Files.writeString(map, "<map orientation=");
        ClientEvent.Notice complaint = next(ClientEvent.Notice.class);
        String error = complaint.text();
        assertTrue(complaint.warning());
        assertTrue(error.contains("old one stays") && error.contains("tiny.tmx"), error);
        assertFalse(error.contains(map.getParent().toString()), error);
        assertEquals(1, wallsSeenBy(ada));

        TinyMap.write(map, wall(30, 0, 20, 20), wall(70, 70, 10, 10));
        next(ClientEvent.MapChanged.class);
        assertEquals(2, wallsSeenBy(ada));
    }

    @Test
    void tilesetThatASaveNeedsIsWatchedForBeforeItExists() throws Exception {
        joinAsOwner();
        Files.writeString(
                map, Files.readString(map).replaceFirst(">", "><tileset firstgid=\"1\" source=\"new.tsx\"/>"));
        assertTrue(next(ClientEvent.Notice.class).text().contains("new.tsx"));

        Files.writeString(
                map.resolveSibling("new.tsx"),
                "<tileset name=\"new\" tilewidth=\"10\" tileheight=\"10\" tilecount=\"0\" columns=\"0\"/>");

        assertEquals("tiny", next(ClientEvent.MapChanged.class).map().name());
    }

    private static int wallsSeenBy(GameClient client) throws Exception {
        return client.fetchMap(progress -> {}).get().walls().size();
    }

    private GameClient join(String name) throws InterruptedException {
        GameClient client = connector.connect(address, name, heard::add);
        next(ClientEvent.Joined.class);
        return client;
    }

    /** A guest is not told why a reload failed. */
    private GameClient joinAsOwner() throws InterruptedException {
        GameClient client = connector.connect(address, endpoint.logins().apply("Ada"), ClientOptions.PLAIN, heard::add);
        next(ClientEvent.Joined.class);
        return client;
    }

    private <T extends ClientEvent> T next(Class<T> kind) throws InterruptedException {
        ClientEvent event = heard.take();
        while (!kind.isInstance(event)) {
            assertFalse(event instanceof ClientEvent.Closed, event.toString());
            event = heard.take();
        }
        return kind.cast(event);
    }
}
