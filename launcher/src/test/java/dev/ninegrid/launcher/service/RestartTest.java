package dev.ninegrid.launcher.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.View;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real server processes, stopped and killed under real clients. */
@Tag("slow")
class RestartTest {
    private static final int BOTS = Integer.getInteger("ninegrid.killBots", 8);
    private static final int ROUNDS = Integer.getInteger("ninegrid.killRounds", 2);
    private static final String PASSWORD = "correct horse";
    private static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    private final Connector connector = new Connector(1);

    @TempDir
    Path folder;

    private ServerProcess server;

    @AfterEach
    void stop() {
        connector.close();
        server.close();
    }

    @Test
    void sigtermSavesEveryoneAndNoPasswordIsLogged() throws Exception {
        start(0);
        SocketPlayer ada = join(Login.newAccount("Ada", PASSWORD));
        visit(Login.account("Ada", "wrong " + PASSWORD)).next(ClientEvent.Closed.class);
        ada.walkTo(Position.ofTiles(2, 2.5));

        assertEquals(0, server.terminate());
        assertTrue(ada.next(ClientEvent.Reconnecting.class).reason().contains("has stopped"));
        start(server.address().port());
        assertEquals(
                Position.ofTiles(2, 2.5),
                ada.next(ClientEvent.Reconnected.class).view().self().position());
        String log = Files.readString(folder.resolve("log"));
        assertTrue(log.contains("BAD_LOGIN") && !log.contains(PASSWORD), log);
    }

    @Test
    void serverThatRunsAloneLoadsNoPekko() throws Exception {
        Path classes = folder.resolve("classes");
        server = new ServerProcess(
                started -> {},
                List.of("-Xlog:class+load:file=" + classes),
                folder.resolve("log"),
                "server",
                "--port=0",
                "--data",
                folder);
        join(Login.guest("Ada"));
        assertEquals(0, server.terminate());

        String loaded = Files.readString(classes);
        assertTrue(loaded.contains("dev.ninegrid.server.zone.ZoneSimulation "));
        assertFalse(loaded.contains("org.apache.pekko") || loaded.contains(" scala."));
    }

    /** Each kill comes the moment that the server has confirmed a new account and a new password. */
    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void killNineLosesNoAccountAndDoublesNoUnit() throws Exception {
        start(0);
        List<SocketPlayer> bots = IntStream.range(0, BOTS)
                .mapToObj(index -> visit(Login.newAccount("Bot " + index, PASSWORD)))
                .toList();
        for (SocketPlayer bot : bots) {
            bot.next(ClientEvent.Joined.class);
        }
        SocketPlayer ada = join(Login.newAccount("Ada", PASSWORD + 0));
        var random = new SplittableRandom(1);
        for (int round = 1; round <= ROUNDS; round++) {
            bots.forEach(bot -> bot.client.walkTo(Position.ofTiles(random.nextDouble(10), random.nextDouble(10))));
            View rest = ada.walkTo(Position.ofTiles(1 + round % 8, 5));
            ada.awaitView(view -> view.frame() > rest.frame() + 5 * FrameRate.PER_SECOND);
            SocketPlayer newcomer = new SocketPlayer(
                    connector,
                    server.address(),
                    Login.newAccount("New " + round, PASSWORD),
                    ClientOptions.PLAIN.withLobby(true));
            CompletableFuture<Void> change = ada.client.changePassword(PASSWORD + (round - 1), PASSWORD + round);
            newcomer.next(ClientEvent.InLobby.class);
            change.get();
            server.close();
            start(server.address().port());

            for (SocketPlayer bot : bots) {
                bot.next(ClientEvent.Reconnected.class);
            }
            assertEquals(
                    rest.self().position(),
                    ada.next(ClientEvent.Reconnected.class).view().self().position());
            new SocketPlayer(
                            connector,
                            server.address(),
                            Login.account("New " + round, PASSWORD),
                            ClientOptions.PLAIN.withLobby(true))
                    .next(ClientEvent.InLobby.class);
            View all = ada.awaitView(view -> view.units().size() > BOTS);
            assertEquals(BOTS + 1, all.units().size());
            assertEquals(
                    BOTS + 1, all.units().stream().map(Unit::name).distinct().count());
        }

        join(Login.account("Ada", PASSWORD + ROUNDS));
        assertEquals(
                0, bots.stream().mapToLong(bot -> bot.client.stats().desyncs()).sum());
        assertEquals(
                BOTS + 1 + ROUNDS,
                CommandRun.of("admin", "accounts", "--data", folder.resolve("data"), "--json")
                                .out()
                                .split("\"name\"", -1)
                                .length
                        - 1);
    }

    private void start(int port) throws IOException {
        Path map = folder.resolve("tiny.tmx");
        server = new ServerProcess(
                folder.resolve("log"),
                "server",
                "--port",
                port,
                "--data",
                folder.resolve("data"),
                "--map",
                Files.exists(map) ? map : TinyMap.write(map));
    }

    private SocketPlayer visit(Login login) {
        return new SocketPlayer(connector, server.address(), login, PATIENT);
    }

    private SocketPlayer join(Login login) throws InterruptedException {
        SocketPlayer player = visit(login);
        player.next(ClientEvent.Joined.class);
        return player;
    }
}
