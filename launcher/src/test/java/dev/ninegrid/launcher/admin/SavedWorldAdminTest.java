package dev.ninegrid.launcher.admin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.ChestPlayer;
import dev.ninegrid.launcher.testing.ChestRules;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TestStorage;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an operator sees of the saved world, and can do to it. */
@Tag("slow")
class SavedWorldAdminTest {
    private final Connector connector = new Connector(1);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        connector.close();
    }

    private Path game;

    @BeforeEach
    void writeGame() throws IOException {
        game = ChestRules.writeIn(folder.resolve("game"));
    }

    private TestStorage storage(TestStorage.Kind kind) throws SQLException {
        return new TestStorage(kind, folder.resolve("data"));
    }

    private String lootOnce(TestStorage storage) throws Exception {
        try (GameServer server = storage.start(game)) {
            return ChestPlayer.join(connector, server, "Ada").loot();
        }
    }

    private static void assertRefused(CommandRun run, String cause) {
        assertEquals(1, run.exitCode(), run.toString());
        assertTrue(run.err().contains(cause), run.toString());
    }

    private static void assertLines(CommandRun run, String... lines) {
        assertEquals(0, run.exitCode(), run.toString());
        assertTrue(run.out().lines().toList().containsAll(List.of(lines)), run.toString());
    }

    @ParameterizedTest
    @EnumSource
    void zonesPlayersAndMessagesAreShown(TestStorage.Kind kind) throws Exception {
        try (TestStorage storage = storage(kind)) {
            assertLines(CommandRun.withVariables(
                    Map.of("NINEGRID_PASSWORD", "long enough"), "", storage.with("admin", "create", "Bo")));
            try (GameServer server = storage.start(game)) {
                ChestPlayer ada = ChestPlayer.join(connector, server, "Ada");
                ada.player().client.command("write", "你好").get();
                ada.loot();
            }

            assertTrue(storage.admin("zones").out().matches("treasury\teast\t1\t\t1\t\\S+Z\\R"));
            assertEquals(
                    Set.of("game", "map", "instance", "key", "unit_count", "used", "damaged"),
                    storage.admin("zones", "--json")
                            .json()
                            .getAsJsonArray("zones")
                            .get(0)
                            .getAsJsonObject()
                            .keySet());
            assertLines(
                    storage.admin("zone", "EAST"),
                    "zone\tattribute\tlooted\t10",
                    "unit 1\tposition\t8.0\t5.0",
                    "unit 1\titem\tcoin\t40");
            assertEquals(
                    JsonParser.parseString("""
                    [{"id":1,"kind":"chest","name":"","x":8,"y":5,"damaged":false,"items":{"coin":40},"attributes":{},"timers":{}}]"""),
                    storage.admin("zone", "east", "--json").json().get("units"));
            assertLines(storage.admin("player", "ada"), "treasury\titem\tcoin\t10", "treasury\tattribute\tlevel\t1");
            JsonObject ada = storage.admin("player", "Ada", "--json")
                    .json()
                    .getAsJsonObject("games")
                    .getAsJsonObject("treasury");
            assertEquals(Set.of("place", "items", "attributes", "timers", "cooldowns"), ada.keySet());
            assertEquals("east", ada.getAsJsonObject("place").get("map").getAsString());
            assertLines(storage.admin("player", "Bo"), "treasury\twaiting\tmessage\tletter\t你好");
            assertEquals(
                    JsonParser.parseString("""
                    {"name":"Bo","damaged":false,"games":{},
                     "messages":[{"game":"treasury","damaged":false,"kind":"message","subject":"letter","text":"你好"}]}"""),
                    storage.admin("player", "Bo", "--json").json());
            assertRefused(storage.admin("zone", "west"), "no such saved zone");
        }
    }

    @ParameterizedTest
    @EnumSource
    void textStaysTextAndDamagedRowsAreNamed(TestStorage.Kind kind) throws Exception {
        try (TestStorage storage = storage(kind)) {
            lootOnce(storage);
            String hostile = "a\u001b[2J\u009b\u202e\tb\nc";
            storage.execute("UPDATE units SET name = '" + hostile + "', data = '{'");
            storage.execute("UPDATE zones SET data = '[]' WHERE map = 'east'");
            storage.execute("UPDATE players SET data = 'x'");
            storage.execute("INSERT INTO messages SELECT id, 'treasury', 3, '?' FROM accounts");

            CommandRun zone = storage.admin("zone", "east");
            CommandRun json = storage.admin("zone", "east", "--json");
            CommandRun player = storage.admin("player", "Ada");

            assertLines(zone, "unit 1\tkind\tchest\ta[2J b c");
            assertTrue(json.out().strip().matches("[ -~]+"), json.out());
            assertEquals(
                    hostile,
                    json.json()
                            .getAsJsonArray("units")
                            .get(0)
                            .getAsJsonObject()
                            .get("name")
                            .getAsString());
            assertTrue(
                    zone.err().contains("map 'east' is damaged") && zone.err().contains("unit 1 is damaged"),
                    zone.err());
            assertTrue(
                    player.err().contains("'Ada' is damaged") && player.err().contains("message 3 is damaged"),
                    player.err());
            assertLines(
                    storage.admin("reset-zone", "east"),
                    "Reset the instance 1 of the map 'east', and deleted 1 saved unit.");
        }
    }

    @ParameterizedTest
    @EnumSource
    void zoneIsResetOnlyWhileNoServerRunsIt(TestStorage.Kind kind) throws Exception {
        try (TestStorage storage = storage(kind)) {
            lootOnce(storage);
            try (GameServer server = storage.start(game)) {
                ChestPlayer ada = ChestPlayer.join(connector, server, "Ada");
                assertRefused(storage.admin("reset-zone", "east"), "A server is running the map 'east'");
                assertEquals("chest 30, own 20", ada.loot());
            }
            storage.execute(
                    "INSERT INTO zones (id, game, map, instance_key, slot, epoch, used_ms, data)"
                            + " VALUES (1, 'treasury', 'east', 'Owls', 1, 1, 0, '{}'), (2, 'other', 'east', '', 1, 1, 0, '{}')");

            assertRefused(storage.admin("reset-zone", "east", "--all"), "Choose one with --game-id");
            assertRefused(
                    storage.admin("reset-zone", "east", "--game-id", "treasury"), "--instance or --key, or give --all");
            assertEquals(
                    "Owls",
                    storage.admin("zone", "east", "--key", "Owls", "--json")
                            .json()
                            .get("key")
                            .getAsString());
            assertEquals(
                    1,
                    storage.admin("zone", "east", "--game-id", "treasury", "--instance", "1", "--json")
                            .json()
                            .get("unit_count")
                            .getAsInt());
            assertLines(storage.admin("reset-zone", "east", "--game-id", "treasury", "--all"));

            assertEquals(1, storage.admin("zones").out().lines().count());
            assertEquals("chest 40, own 30", lootOnce(storage));
        }
    }

    @ParameterizedTest
    @EnumSource
    void healthFailsAndSavesWaitWhileTheDatabaseIsGone(TestStorage.Kind kind) throws Exception {
        assumeFalse(
                kind == TestStorage.Kind.SQLITE && OS.WINDOWS.isCurrentOs(),
                "Windows lets nobody move or delete a database file that is open.");
        try (TestStorage storage = storage(kind)) {
            ServerSetup setup = storage.setup().metrics(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            try (GameServer server = GameServer.start(setup, GameSelection.sourceOf(game, null))) {
                ChestPlayer ada = ChestPlayer.join(connector, server, "Ada");
                Path backup = folder.resolve("backup.db");
                assertLines(storage.admin("backup", backup));
                assertRefused(storage.admin("restore", backup), "A server is running");
                storage.move(true);

                assertTrue(ada.awaitWarning().contains("cannot save"));
                ada.loot();
                URI health = URI.create("http://127.0.0.1:"
                        + server.metricsAddress().orElseThrow().getPort() + "/health");
                String answer = HttpClient.newHttpClient()
                        .send(HttpRequest.newBuilder(health).build(), HttpResponse.BodyHandlers.ofString())
                        .body();
                assertTrue(answer.contains("\"ok\":false") && answer.contains("deleted, moved or emptied"), answer);

                storage.move(false);
            }
            assertEquals("chest 30, own 20", lootOnce(storage));
        }
    }

    @ParameterizedTest
    @EnumSource
    void startDeletesExpiredInstancesAndWarnsOfALostMap(TestStorage.Kind kind) throws Exception {
        try (TestStorage storage = storage(kind)) {
            lootOnce(storage);
            storage.execute("INSERT INTO zones (id, game, map, instance_key, slot, epoch, used_ms, data) VALUES"
                    + " (1, 'treasury', 'west', 'Owls', 1, 1, 0, '{}'), (2, 'treasury', 'attic', '', 1, 1, 0, '{}'),"
                    + " (3, 'treasury', 'cellar', '', 1, 1, 0, '{}'), (4, 'other', 'barn', '', 1, 1, 0, '{}')");
            Files.writeString(
                    game.resolve("game.json"),
                    ChestRules.DATA.replaceFirst("\\{", "{\"renamed\": {\"maps\": {\"attic\": \"west\"}},"));

            try (GameServer server = storage.start(game)) {
                var ada = new SocketPlayer(
                        connector,
                        new ServerAddress("127.0.0.1", server.address().getPort()),
                        Login.owner("Ada", server.ownerKey()),
                        ClientOptions.PLAIN);
                String warning = ada.next(ClientEvent.Notice.class).text();
                assertTrue(warning.contains("'cellar' has saved state") && warning.contains("\"renamed\""), warning);
            }
            assertFalse(storage.admin("zones").out().contains("Owls"));
        }
    }
}
