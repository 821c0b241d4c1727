package dev.ninegrid.compatibility;

import static dev.ninegrid.compatibility.ReleasedFiles.addressOf;
import static dev.ninegrid.compatibility.ReleasedFiles.assertHas;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.fx.settings.Volumes;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TestStorage;
import dev.ninegrid.server.GameServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What version 0.2.0 was the first to store. {@link ReleasedFilesTest} checks the rest of its files. */
@Tag("slow")
class Release020Test {
    @TempDir
    Path folder;

    @BeforeEach
    void copy() throws IOException {
        ReleasedFiles.copy("0.2.0", folder);
    }

    @Test
    void zoneAndItsUnitsAreRestoredAndMailArrives() throws Exception {
        try (GameServer server = ReleasedFiles.start(folder);
                var connector = new Connector(1)) {
            CommandRun ada = CommandRun.withVariables(
                    Map.of("NINEGRID_PASSWORD", "correct horse", "NINEGRID_SERVER_PASSWORD", "open sesame"),
                    "/survey\n",
                    "console",
                    addressOf(server),
                    "--name",
                    "Ada");
            assertHas(
                    ada,
                    "Ada dug 1.5 deep. The chest has {key=2}, open: true. Hazel is at 10.0, 10.0. You dug 1 times.");

            var li = new SocketPlayer(
                    connector,
                    addressOf(server),
                    Login.account("李明", "correct horse").withServerPassword("open sesame"),
                    ClientOptions.PLAIN);
            li.next(ClientEvent.Joined.class);
            assertEquals(
                    Map.of("gem", 7L),
                    li.awaitView(view -> !view.items().isEmpty()).items());
        }
    }

    @ParameterizedTest
    @EnumSource
    void backupRestoresUnitsTimersAndMail(TestStorage.Kind kind) throws Exception {
        try (var storage = new TestStorage(kind, folder.resolve("restored"))) {
            assertHas(storage.admin("restore", folder.resolve("data/ninegrid.db")));

            assertHas(storage.admin("zone", "meadow"), "finder\tAda", "item\tkey\t2", "hare");
            assertHas(storage.admin("player", "Ada"), "timer\tage");
            assertHas(storage.admin("player", "李明"), "gift");
        }
    }

    @ParameterizedTest
    @CsvSource({"client.ngrec, 101, 36", "zone.ngrec, 106, 4"})
    void recordingsVerify(String name, int frames, int checksums) {
        assertHas(
                CommandRun.of("replay", folder.resolve(name), "--verify"),
                "Played " + frames + " frames",
                "All of its " + checksums + " checksums match.");
    }

    @Test
    void zoneRecordingRunsAgainUnderItsRules() {
        // Another release may move units differently, so a difference is allowed.
        String out = CommandRun.of("replay", folder.resolve("zone.ngrec"), "--game", folder.resolve("game"))
                .out();

        assertTrue(out.matches("(?s).*Ran 106 frames, .* no fault.*"), out);
    }

    @Test
    void settingsKeepScaleVolumesAndPanelHeights() {
        PlayerSettings settings = new SettingsFile(folder.resolve("settings.json")).current();

        assertEquals(125, settings.uiScale());
        assertEquals(new Volumes(70, 20, 90), settings.volumes());
        assertEquals(240, settings.workbench().heightOf("navmesh"));
    }
}
