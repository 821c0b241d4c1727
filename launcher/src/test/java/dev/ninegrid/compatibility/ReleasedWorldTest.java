package dev.ninegrid.compatibility;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.View;
import dev.ninegrid.launcher.testing.ChestPlayer;
import dev.ninegrid.launcher.testing.ChestRules;
import dev.ninegrid.launcher.testing.TestStorage;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.world.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The players in the database of version 0.1.0 play on under today's saving. */
@Tag("slow")
class ReleasedWorldTest {
    private static final Path RELEASED = Path.of("src/test/compatibility/0.1.0");

    private final Connector connector = new Connector(1);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        connector.close();
    }

    /** The fixture has one game, with no saved attribute. So its copy gets more, as that version stored them. */
    private void upgradeInto(TestStorage storage, TestStorage.Kind kind) throws Exception {
        try (var old = new TestStorage(
                TestStorage.Kind.SQLITE, kind == TestStorage.Kind.SQLITE ? storage.data : folder.resolve("old"))) {
            Path file = Files.copy(
                    RELEASED.resolve("data/ninegrid.db"),
                    Files.createDirectories(old.data).resolve("ninegrid.db"));
            old.execute("""
                    UPDATE players SET map = 'east', x = 3000, y = 4000, data = '{"meadow.item.gem":"2","stamina":"500",
                        "treasury.item.coin":"7","treasury.attribute.level":"i42","treasury.attribute.motto":"t九宫"}'
                    WHERE account_id = (SELECT id FROM accounts WHERE name = '李明')""");
            if (kind == TestStorage.Kind.POSTGRES) {
                assertEquals(0, storage.admin("restore", file).exitCode());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void playersOfTwoGamesKeepAllThatTheyHad(TestStorage.Kind kind) throws Exception {
        Path meadow = RELEASED.resolve("game");
        Path treasury = ChestRules.writeIn(folder.resolve("treasury"));
        try (var storage = new TestStorage(kind, folder.resolve("data"))) {
            upgradeInto(storage, kind);
            View walked;
            try (GameServer server = storage.start(meadow)) {
                ChestPlayer ada = ChestPlayer.join(connector, server, "Ada");
                assertEquals(new Position(6_500, 7_250), ada.atLogin().self().position());
                assertEquals(Map.of("gem", 53L), ada.atLogin().items());
                walked = ada.player().walkTo(new Position(7_000, 7_500));
                assertEquals(
                        Map.of("gem", 2L),
                        ChestPlayer.join(connector, server, "李明").atLogin().items());
            }
            try (GameServer server = storage.start(treasury)) {
                ChestPlayer li = ChestPlayer.join(connector, server, "李明");
                assertEquals(new Position(3_000, 4_000), li.atLogin().self().position());
                assertEquals(Map.of("level", 42, "motto", "九宫"), li.atLogin().ownAttributes());
                assertEquals("chest 40, own 17", li.loot());
                assertEquals(
                        "chest 30, own 10",
                        ChestPlayer.join(connector, server, "Ada").loot());
            }
            try (GameServer server = storage.start(meadow)) {
                View ada = ChestPlayer.join(connector, server, "Ada").atLogin();
                assertEquals(new Position(7_000, 7_500), ada.self().position());
                assertEquals(walked.items(), ada.items());
            }
            try (GameServer server = storage.start(treasury)) {
                ChestPlayer li = ChestPlayer.join(connector, server, "李明");
                assertEquals(new Position(3_000, 4_000), li.atLogin().self().position());
                assertEquals(Map.of("level", 43, "motto", "九宫"), li.atLogin().ownAttributes());
                assertEquals("chest 20, own 27", li.loot());
            }
        }
    }
}
