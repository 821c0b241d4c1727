package dev.ninegrid.launcher.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.launcher.testing.SavedTradingState;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TestGameFolder;
import dev.ninegrid.launcher.testing.TestStorage;
import dev.ninegrid.launcher.testing.TradingRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real server is killed {@code ninegrid.killRounds} times, under bots that trade, use chests, send and travel. */
@Timeout(value = 15, unit = TimeUnit.MINUTES)
@Tag("slow")
class KillNineTest {
    private static final int ROUNDS = Integer.getInteger("ninegrid.killRounds", 2);
    private static final int BOTS = 8;
    private static final String PASSWORD = "correct horse";
    private static final List<String> COMMANDS = List.of("pay", "loot", "loot", "store", "send");

    /** It is logged out until the end, so its messages wait through every kill. */
    private static final String ABSENT = "Absent";

    private final Connector connector = new Connector(1);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<SocketPlayer> bots = new ArrayList<>();

    /** One permit for each command that the server has carried out. */
    private final Semaphore granted = new Semaphore(0);

    @TempDir
    Path folder;

    private String database;
    private ServerProcess server;

    @AfterEach
    void stop() {
        timer.shutdownNow();
        connector.close();
        if (server != null) {
            server.close();
        }
    }

    @Test
    void sqliteConservesEveryItem() throws Exception {
        database = "jdbc:sqlite:" + folder.resolve("world.db");
        killAndCount();
    }

    @Test
    void postgresConservesEveryItem() throws Exception {
        String postgres = System.getenv().getOrDefault(TestStorage.POSTGRES, "");
        assumeTrue(!postgres.isBlank(), "Set " + TestStorage.POSTGRES + " to a PostgreSQL's JDBC URL.");
        String schema = "kills_" + UUID.randomUUID().toString().replace("-", "");
        execute(postgres, "CREATE SCHEMA " + schema);
        try {
            database = postgres + "&currentSchema=" + schema;
            killAndCount();
        } finally {
            stop();
            execute(postgres, "DROP SCHEMA " + schema + " CASCADE");
        }
    }

    private void killAndCount() throws Exception {
        TestGameFolder.write(folder.resolve("game"), TradingRules.class, "");
        start(0);
        join(Login.newAccount(ABSENT, PASSWORD)).client.close();
        for (int index = 0; index < BOTS; index++) {
            bots.add(join(Login.newAccount("Bot " + index, PASSWORD)));
        }
        long frames = awaitSaved(saved -> saved.chests() == 2 && saved.coins() == (BOTS + 1) * TradingRules.COINS)
                .frames();
        var choices = new SplittableRandom(1);
        var playing = timer.scheduleWithFixedDelay(() -> act(choices), 0, 5, TimeUnit.MILLISECONDS);

        var random = new SplittableRandom(2);
        for (int round = 1; round <= ROUNDS; round++) {
            granted.drainPermits();
            granted.acquire(random.nextInt(100, 500));
            server.close();

            SavedTradingState saved = assertConserved("after kill " + round);
            assertTrue(saved.frames() > frames, "Nothing was saved before kill " + round);
            frames = saved.frames();
            start(server.address().port());
            for (SocketPlayer bot : bots) {
                bot.next(ClientEvent.Reconnected.class);
            }
        }

        playing.cancel(false);
        bots.add(join(Login.account(ABSENT, PASSWORD)));
        awaitSaved(saved -> saved.messages() == 0);
        bots.get(0)
                .awaitView(view -> bots.stream()
                                .flatMap(bot -> bot.client.view().stream())
                                .mapToLong(own -> own.items().getOrDefault("coin", 0L))
                                .sum()
                        == (BOTS + 1) * TradingRules.COINS);
        assertEquals(0, server.terminate());
        assertConserved("after a clean stop");
        String log = Files.readString(folder.resolve("log"));
        assertFalse(log.contains(" ERROR "), log);
    }

    private void act(SplittableRandom random) {
        String command = random.nextInt(30) == 0 ? "hop" : COMMANDS.get(random.nextInt(COMMANDS.size()));
        String recipient = random.nextInt(10 * ROUNDS) == 0 ? ABSENT : "Bot " + random.nextInt(BOTS);
        CompletableFuture<?> answer = bots.get(random.nextInt(BOTS)).client.command(command, recipient);
        var unused = answer.thenRun(granted::release);
    }

    private SavedTradingState assertConserved(String when) throws SQLException {
        SavedTradingState saved = SavedTradingState.read(database);
        assertEquals(
                List.of((BOTS + 1) * TradingRules.COINS, 2 * TradingRules.GEMS_PER_CHEST, 2),
                List.of(saved.coins(), saved.gems(), saved.chests()),
                "Coins, gems and chests " + when);
        return saved;
    }

    private SavedTradingState awaitSaved(Predicate<SavedTradingState> condition) throws Exception {
        SavedTradingState saved = SavedTradingState.read(database);
        while (!condition.test(saved)) {
            bots.get(0).awaitView(view -> view.frame() % 5 == 0);
            saved = SavedTradingState.read(database);
        }
        return saved;
    }

    private void start(int port) throws IOException {
        server = new ServerProcess(
                folder.resolve("log"),
                "server",
                "--port",
                port,
                "--data",
                folder.resolve("data"),
                "--database",
                database,
                "--game",
                folder.resolve("game"));
    }

    private SocketPlayer join(Login login) throws InterruptedException {
        var bot = new SocketPlayer(
                connector, server.address(), login, ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));
        bot.next(ClientEvent.Joined.class);
        return bot;
    }

    private static void execute(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
