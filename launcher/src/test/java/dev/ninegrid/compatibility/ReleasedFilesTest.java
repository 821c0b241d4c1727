package dev.ninegrid.compatibility;

import static dev.ninegrid.compatibility.ReleasedFiles.addressOf;
import static dev.ninegrid.compatibility.ReleasedFiles.assertHas;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.net.KnownServers;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each release's files hold the same world, in its own formats. Every later one must accept them as they are. */
@Tag("slow")
@ParameterizedClass
@ValueSource(strings = {"0.1.0", "0.2.0"})
class ReleasedFilesTest {
    @Parameter
    String version;

    @TempDir
    Path folder;

    @BeforeEach
    void copy() throws IOException {
        ReleasedFiles.copy(version, folder);
    }

    @Test
    void serverRunsOnItsConfigAndGameAndHasAllOfItsDatabase() throws Exception {
        try (GameServer server = ReleasedFiles.start(folder)) {
            CommandRun ada = CommandRun.withVariables(
                    Map.of("NINEGRID_PASSWORD", "correct horse", "NINEGRID_SERVER_PASSWORD", "open sesame"),
                    "/who\n/guild\n/ignore\n",
                    "console",
                    addressOf(server),
                    "--name",
                    "ada",
                    "--json");
            CommandRun muted = CommandRun.withVariables(
                    Map.of("NINEGRID_SERVER_PASSWORD", "open sesame"),
                    "hello\n",
                    "console",
                    addressOf(server),
                    "--name",
                    "Loud",
                    "--json");

            assertHas(
                    ada,
                    "\"map\":\"meadow\",\"x\":6.5,\"y\":7.25",
                    "\"items\":{\"gem\":53}",
                    "Owls",
                    "李明",
                    "Pest",
                    "See you at the pond");
            assertHas(muted, "muted");
        }
    }

    @Test
    void databaseIsABackupThatRestores() {
        Path restored = folder.resolve("restored");

        assertHas(CommandRun.of("admin", "restore", folder.resolve("data/ninegrid.db"), "--data", restored));

        assertHas(
                CommandRun.of("admin", "accounts", "--json", "--data", restored),
                "\"Ada\"",
                "[\"admin\",\"debug\"]",
                "李明");
        assertHas(CommandRun.of("admin", "bans", "--data", restored), "Mallory", "spam", "203.0.113.7");
    }

    @Test
    void capturedClientLogsInDownloadsChatsAndWalks() throws Exception {
        List<String> lines = Files.readAllLines(folder.resolve("conversation.txt"));
        int farewell = lines.indexOf("# Farewell");
        try (GameServer server = ReleasedFiles.start(folder);
                var connector = new Connector(1);
                var conversation = new RecordedConversation(addressOf(server))) {
            var bo = new SocketPlayer(
                    connector,
                    addressOf(server),
                    Login.guest("Bo").withServerPassword("open sesame"),
                    ClientOptions.PLAIN);
            bo.next(ClientEvent.Joined.class);

            play(conversation, lines.subList(0, farewell));
            assertEquals(
                    "Hello from " + version,
                    bo.next(ClientEvent.Chat.class).line().text());
            bo.awaitView(view -> view.units().stream()
                    .anyMatch(
                            unit -> unit.name().equals("Ada") && unit.position().equals(Position.ofTiles(9, 8))));
            play(conversation, lines.subList(farewell, lines.size()));

            bo.awaitView(
                    view -> view.units().stream().noneMatch(unit -> unit.name().equals("Ada")));
        }
    }

    private static void play(RecordedConversation conversation, List<String> lines) throws IOException {
        for (String line : lines) {
            if (!line.startsWith("#")) {
                conversation.play(line);
            }
        }
    }

    @Test
    void settingsOpenWhole() {
        var file = new SettingsFile(folder.resolve("settings.json"));
        PlayerSettings settings = file.current();

        assertEquals(Optional.empty(), file.problem());
        assertEquals(
                List.of(
                        "Ada",
                        "example.org:7777",
                        "/maps/pond.tmx",
                        "[example.org:7777, [::1]:7800]",
                        "[Z, UP]",
                        420,
                        true,
                        Language.SIMPLIFIED_CHINESE),
                List.of(
                        settings.name(),
                        settings.address(),
                        settings.lastMap(),
                        settings.recent().toString(),
                        settings.keys().of(KeyAction.UP).toString(),
                        settings.workbench().width(),
                        settings.workbench().tools().contains("navmesh"),
                        settings.language()));
    }

    @Test
    void pinnedServersAreKnown() throws IOException {
        KnownServers known = KnownServers.in(folder.resolve("known-servers"), news -> {});

        assertTrue(known.forget(ServerAddress.parse("example.org")));
        assertTrue(known.forget(ServerAddress.parse("example.net:7800")));
    }
}
