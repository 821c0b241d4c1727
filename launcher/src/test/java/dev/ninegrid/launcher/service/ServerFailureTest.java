package dev.ninegrid.launcher.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.launcher.testing.MisbehavingRules;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TestGameFolder;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.world.FrameRate;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A real server process either works or says that it does not, and its stop ends with a true exit code. */
@Tag("slow")
class ServerFailureTest {
    private final Connector connector = new Connector(1);
    private ServerProcess server;
    private SocketPlayer ada;

    @TempDir
    Path folder;

    private void start(String... javaOptions) throws Exception {
        Path game = TestGameFolder.write(folder.resolve("game"), MisbehavingRules.class, "");
        server = new ServerProcess(
                started -> {},
                List.of(javaOptions),
                folder.resolve("log"),
                "server",
                "--port=0",
                "--metrics-port=0",
                "--game",
                game,
                "--data",
                folder.resolve("data"));
        ada = new SocketPlayer(
                connector, server.address(), Login.accountOrNew("Ada", "password1"), ClientOptions.PLAIN);
        ada.next(ClientEvent.Joined.class);
    }

    @AfterEach
    void stop() {
        connector.close();
        server.close();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private String savedCoins() throws IOException {
        try (Database database = Database.existingInFolder(folder.resolve("data"))) {
            return database.saves().valuesOf("bazaar.item.coin").get("Ada");
        }
    }

    private String health() throws IOException {
        String address = Pattern.compile("metrics are on (\\S+)")
                .matcher(log())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        var http = (HttpURLConnection) URI.create(address + "/health").toURL().openConnection();
        try (InputStream body = http.getResponseCode() == 200 ? http.getInputStream() : http.getErrorStream()) {
            return http.getResponseCode() + " " + new String(body.readAllBytes(), UTF_8);
        }
    }

    @Test
    void fullHeapSavesWhatItCanAndExitsButOneLargeArrayDoesNot() throws Exception {
        start("-Xmx128m");

        assertThrows(
                CompletionException.class,
                () -> ada.client.command("splurge", "").join());
        long frame = ada.awaitView(view -> true).frame();
        ada.awaitView(view -> view.frame() > frame + 5 * FrameRate.PER_SECOND);
        assertTrue(health().startsWith("200"));
        ada.client.command("earn", "").join();
        var unused = ada.client.command("leak", "");

        assertEquals(1, server.awaitExit());
        assertTrue(log().contains("The Java heap is full"), log());
        assertEquals("1", savedCoins());
    }

    @Test
    void stuckHandlerFailsTheHealthCheckAndTheStop() throws Exception {
        start();

        var unused = ada.client.command("hang", "");
        ada.next(ClientEvent.Notice.class);
        String health = health();

        assertTrue(
                health.startsWith("503") && health.contains("the handler of /hang from MisbehavingRules.java"), health);
        assertEquals(1, server.terminate());
        assertTrue(log().contains("The zone east does not respond"), log());
    }

    @Test
    void systemExitInAHandlerIsNamedAndFailsTheStop() throws Exception {
        start();

        var unused = ada.client.command("quit", "");

        assertEquals(1, server.awaitExit(), log());
        assertTrue(log().matches("(?s).*System.exit was called.*MisbehavingRules.java.*"), log());
    }

    @Test
    void systemExitOnAnotherThreadSavesEveryoneAndKeepsItsCode() throws Exception {
        start();
        ada.client.command("earn", "").join();

        var unused = ada.client.command("quit_later", "");

        assertEquals(7, server.awaitExit(), log());
        assertTrue(log().contains("System.exit was called"), log());
        assertEquals("1", savedCoins());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows locks a jar that is in use")
    void serverWhoseJarIsOverwrittenStillSavesAndStops() throws Exception {
        Path classes = Path.of(GameServer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path jar = folder.resolve("server.jar");
        if (Files.isDirectory(classes)) {
            ToolProvider.findFirst("jar")
                    .orElseThrow()
                    .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
        } else {
            Files.copy(classes, jar);
        }
        start("-cp", ServerProcess.withoutJavaFx().replace(classes.toString(), jar.toString()));
        ada.client.command("earn", "").join();

        Files.writeString(jar, "Another version");

        assertEquals(0, server.terminate(), log());
        assertEquals("1", savedCoins());
    }
}
