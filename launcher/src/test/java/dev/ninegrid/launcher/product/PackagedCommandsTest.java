package dev.ninegrid.launcher.product;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.PackagedGame;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PackagedCommandsTest {
    @TempDir
    Path folder;

    @Test
    void helpAndErrorsNameTheGame() throws Exception {
        try (var unused = PackagedGame.whole(folder)) {
            String help = CommandRun.of("--help").out()
                    + CommandRun.of("server", "--help").out();

            assertTrue(help.contains("Usage: moon-farm server"), help);
            assertFalse(help.contains("Ninegrid") || help.contains("ninegrid") || help.contains("simulate "), help);
            assertTrue(CommandRun.of("--version").out().startsWith("Moon Farm 1.2 (Ninegrid "));
            assertFails(2, "See 'moon-farm --help'", CommandRun.of("new", folder.resolve("other")));
        }
    }

    @Test
    void consoleJoinsTheDefaultServerWithTheShippedCertificateAndNoOtherGame() throws Exception {
        Path game = PackagedGame.writeGame(folder.resolve("src"));
        Path other = PackagedGame.writeGame(
                folder.resolve("other"), "{\"id\": \"b\", \"title\": \"Sun Mine\", \"start\": \"east\"}");
        try (GameServer own =
                        GameServer.start(new ServerSetup().tlsOnLoopback(true), GameSelection.sourceOf(game, null));
                GameServer foreign = GameServer.start(new ServerSetup(), GameSelection.sourceOf(other, null))) {
            try (var unused = PackagedGame.clientOnly(
                    folder.resolve("right"),
                    game,
                    addressOf(own),
                    own.fingerprint().orElseThrow())) {
                CommandRun played = CommandRun.withInput("", "console", "--name", "Ada");
                assertEquals(0, played.exitCode(), played.err());
                assertFails(
                        1,
                        "That server runs Sun Mine, and not Moon Farm.",
                        CommandRun.withInput("", "console", addressOf(foreign), "--name", "Ada"));
            }
            try (var unused = PackagedGame.clientOnly(
                    folder.resolve("wrong"), game, addressOf(own), "SHA256:" + "A".repeat(43))) {
                assertFails(1, "not the expected", CommandRun.withInput("", "console", "--name", "Ada"));
            }
        }
    }

    @Test
    void clientOnlyPackageExplainsWhyItCannotPlayOrServe() throws Exception {
        try (var unused = PackagedGame.clientOnly(folder, PackagedGame.writeGame(folder.resolve("src")), null, null)) {
            assertFails(1, "can only join a server", CommandRun.of("play"));
            assertFails(1, "'moon-farm connect'", CommandRun.of("server", "--port", 0, "--data", folder));
        }
    }

    @Test
    void damagedDescriptorIsReportedAndNeverOpensNinegrid() throws Exception {
        Files.writeString(folder.resolve(ProductDescriptor.FILE), "{\"id\": \"../ninegrid\"}");
        try (var unused = new PackagedGame(folder)) {
            assertFails(1, "Install the game again", CommandRun.of("--version"));
        }
    }

    private static ServerAddress addressOf(GameServer server) {
        return new ServerAddress("127.0.0.1", server.address().getPort());
    }

    private static void assertFails(int exitCode, String message, CommandRun run) {
        assertTrue(run.err().contains(message), run.err());
        assertEquals(exitCode, run.exitCode());
    }
}
