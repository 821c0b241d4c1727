package dev.ninegrid.launcher.embedded;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.launcher.starter.StarterProject;
import dev.ninegrid.launcher.testing.ChestPlayer;
import dev.ninegrid.launcher.testing.ChestRules;
import dev.ninegrid.map.geometry.WallNames;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * However a game is opened on this computer, its player finds the same chest. Each server manager stands for one
 * running copy of Ninegrid.
 */
@Tag("slow")
class LocalPlayTest {
    private static final LocalServerProvider.HostingOptions HOSTING =
            new LocalServerProvider.HostingOptions("Ada's", 0, "");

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

    private EmbeddedServerManager copy() {
        return new EmbeddedServerManager(
                connector, game, WallNames.NONE, 0, folder.resolve("data"), InetAddress.getLoopbackAddress());
    }

    private ChestPlayer enter(LocalServerProvider.LocalEndpoint endpoint, String name) throws InterruptedException {
        return ChestPlayer.join(connector, endpoint.address(), endpoint.logins().apply(name));
    }

    private static void assertTakenOver(ChestPlayer player) throws InterruptedException {
        String reason = player.player().next(ClientEvent.Closed.class).reason();
        assertTrue(reason.startsWith("Another window has taken over"), reason);
    }

    @Test
    void playHostAndAnotherMapShareOneWorld() throws Exception {
        try (EmbeddedServerManager world = copy()) {
            world.prepare();
            ChestPlayer playing = enter(world.open(null), "Ada");
            assertEquals("chest 40, own 10", playing.loot());

            assertEquals(
                    "chest 30, own 20", enter(world.host(null, HOSTING), "Ada").loot());
            assertTakenOver(playing);
            assertEquals("chest 20, own 10", enter(world.open(null), "Bo").loot());

            world.stopHosting();
            assertEquals("chest 10, own 30", enter(world.open(null), "Ada").loot());
            assertEquals(
                    "chest 0, own 40",
                    enter(world.open(game.resolve("maps/east.tmx")), "Ada").loot());
            assertFalse(world.hasFailed());
        }
    }

    @Test
    void latestCopyToPlayTakesOverButAStartScreenDoesNot() throws Exception {
        try (EmbeddedServerManager first = copy();
                EmbeddedServerManager second = copy()) {
            second.prepare();
            ChestPlayer ada = enter(first.open(null), "Ada");
            assertEquals("chest 40, own 10", ada.loot());
            try (EmbeddedServerManager third = copy()) {
                assertThrows(IOException.class, third::prepare);
            }
            assertEquals("chest 30, own 20", ada.loot());

            assertEquals("chest 20, own 30", enter(second.open(null), "Ada").loot());
            assertTakenOver(ada);
        }
    }

    @Test
    void startScreenSendsNoVisitorIntoADevelopersGame() throws Exception {
        // Without a connector, any attempt to join throws.
        try (var world = new EmbeddedServerManager(
                null, game, WallNames.NONE, 0, folder.resolve("data"), InetAddress.getLoopbackAddress())) {
            assertDoesNotThrow(world::prepare);
        }
    }

    @Test
    void hostedGameIsNeverTakenOver() throws Exception {
        try (EmbeddedServerManager host = copy();
                EmbeddedServerManager other = copy()) {
            ChestPlayer ada = enter(host.host(null, HOSTING), "Ada");

            String refusal =
                    assertThrows(IOException.class, () -> other.open(null)).getMessage();

            assertTrue(refusal.startsWith("Another window is hosting this game"), refusal);
            assertEquals("chest 40, own 10", ada.loot());
            host.stopHosting();
            assertEquals("chest 30, own 20", enter(other.open(null), "Ada").loot());
        }
    }

    @Test
    void brokenMapStopsNothing() throws Exception {
        try (EmbeddedServerManager world = copy()) {
            ChestPlayer ada = enter(world.open(null), "Ada");

            assertThrows(IOException.class, () -> world.open(Files.writeString(folder.resolve("broken.tmx"), "<map")));

            assertEquals("chest 40, own 10", ada.loot());
        }
    }

    @Test
    void missingDatabaseIsToldAndNoneIsMadeInItsPlace() throws Exception {
        try (EmbeddedServerManager world = copy()) {
            assertNull(world.open(null).unsaved());
        }
        Path file = folder.resolve("data/ninegrid.db");
        Files.delete(file);

        try (EmbeddedServerManager world = copy()) {
            world.prepare();
            String reason = String.valueOf(world.open(null).unsaved());

            assertTrue(reason.contains("is missing") && reason.contains("world.id"), reason);
            assertThrows(IOException.class, () -> world.host(null, HOSTING));
        }
        assertFalse(Files.exists(file));
    }

    @Test
    void eachProjectNameGetsAnIdOfItsOwn() {
        List<String> ids = Stream.of(
                        "meadow",
                        "我的游戏",
                        "别的游戏",
                        "my-game",
                        "my_game",
                        "My Game",
                        "2048",
                        "x".repeat(50),
                        "x".repeat(51))
                .map(StarterProject::idOf)
                .toList();

        assertEquals(ids.size(), Set.copyOf(ids).size(), ids.toString());
        assertTrue(ids.stream().allMatch(GameNames::isValid), ids.toString());
        assertEquals("meadow", ids.get(0));
        assertEquals(StarterProject.idOf("caf\u00e9"), StarterProject.idOf("cafe\u0301"));
    }
}
