package dev.ninegrid.server.cluster;

import static dev.ninegrid.launcher.testing.TestStorage.POSTGRES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ProcessCluster;
import dev.ninegrid.launcher.testing.SavedTradingState;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TradingRules;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One real cluster goes through each fault in turn, under bots that walk, pay each other, use saved chests, send gems and verify checksums. Pekko's
 * time-outs are the product's own.
 */
@EnabledIfEnvironmentVariable(
        named = POSTGRES,
        matches = ".+",
        disabledReason = "Set " + POSTGRES + " to a PostgreSQL's JDBC URL.")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs all of 127.0.0.0/8.")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ClusterTest {

    private static final int BOTS = 8;
    private static final String PASSWORD = "correct horse";

    private final Connector connector = new Connector(1);
    private final ScheduledExecutorService habits = Executors.newSingleThreadScheduledExecutor();
    private final List<SocketPlayer> bots = new CopyOnWriteArrayList<>();
    private Path folder;
    private ProcessCluster cluster;
    private ServerAddress realm;
    private ProcessCluster.Member firstHost;
    private ProcessCluster.Member doomedGate;

    /** Started at a fault, to be up for the next. No node is let in until the dead one is out. */
    private CompletableFuture<ProcessCluster.Member> spare;

    private boolean whole = true;
    private volatile boolean paying;
    private volatile boolean hopping;

    @BeforeAll
    @Timeout(300)
    void start(@TempDir Path scratch) throws Exception {
        folder = scratch;
        cluster = new ProcessCluster(
                folder, System.getenv().getOrDefault("NINEGRID_TEST_PGBOUNCER", System.getenv(POSTGRES)));
        // They become coordinator and run the chat in this order. The first two are stopped during the test.
        firstHost = cluster.start("realm,chat,zone").get();
        doomedGate = cluster.start("realm,chat,gate").get();
        CompletableFuture<ProcessCluster.Member> secondHost = cluster.start("zone");
        realm = cluster.start("realm,chat,gate").get().process().address();
        secondHost.get();
        for (int index = 0; index < BOTS; index++) {
            bots.add(join(Login.newAccount("Bot " + index, PASSWORD)));
        }
        for (SocketPlayer bot : bots.subList(0, BOTS / 2)) {
            hop(bot);
        }
        // The second zone has only just started, and its chest is not in the database until its first commit.
        while (savedState().chests() < 2) {
            long frame = viewOf(bots.get(0)).frame();
            bots.get(0).awaitView(view -> view.frame() > frame + 5);
        }
        var random = new SplittableRandom(1);
        var unused = habits.scheduleWithFixedDelay(
                () -> act(bots.get(random.nextInt(BOTS)).client, random), 0, 30, TimeUnit.MILLISECONDS);
    }

    private SocketPlayer join(Login login) throws InterruptedException {
        var bot = new SocketPlayer(connector, realm, login, ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));
        bot.next(ClientEvent.Joined.class);
        return bot;
    }

    private void act(GameClient bot, SplittableRandom random) {
        bot.walkTo(Position.ofTiles(random.nextDouble(20), random.nextDouble(20)));
        if (paying) {
            var unused = bot.command(hopping && random.nextInt(4) == 0 ? "hop" : "pay", "");
            unused =
                    bot.command(List.of("loot", "store", "send").get(random.nextInt(3)), "Bot " + random.nextInt(BOTS));
        }
    }

    private static void hop(SocketPlayer bot) throws Exception {
        String map = viewOf(bot).map().name();
        bot.client.command("hop", "").get();
        bot.awaitView(view -> !view.map().name().equals(map));
    }

    private static View viewOf(SocketPlayer bot) {
        return bot.client.view().orElseThrow();
    }

    @BeforeEach
    void countBefore() throws Exception {
        assertTrue(whole, "The cluster has not got over the last fault.");
        whole = false;
        assertAllIsThereOnce();
        bots.forEach(SocketPlayer::news);
        paying = true;
    }

    @AfterEach
    void countAfter() throws Exception {
        assertAllIsThereOnce();
        assertEquals(
                0, bots.stream().mapToLong(bot -> bot.client.stats().desyncs()).sum());
        assertFalse(cluster.logs().contains("could not be dealt with"), cluster.logs());
        whole = true;
    }

    @AfterAll
    void stop() throws IOException {
        if (!whole) {
            System.err.println(cluster.logs());
        }
        habits.shutdownNow();
        connector.close();
        cluster.close();
    }

    /** Waits until each bot is answered and verifies a checksum, with no payment or journey under way. */
    private void assertAllIsThereOnce() throws Exception {
        paying = false;
        hopping = false;
        for (SocketPlayer bot : bots) {
            while (bot.client
                    .command("note", "")
                    .handle((done, failure) -> failure != null)
                    .get()) {
                bot.awaitView(view -> true);
            }
        }
        while (bots.get(0)
                .client
                .say("All here?")
                .handle((done, failure) -> failure != null)
                .get()) {
            bots.get(0).awaitView(view -> view.frame() % 10 == 0);
        }
        long verified = bots.get(0).client.stats().checksumsVerified();
        long frame = viewOf(bots.get(0)).frame();
        bots.get(0)
                .awaitView(view ->
                        view.frame() > frame + 5 && bots.get(0).client.stats().checksumsVerified() > verified);
        Map<String, View> zones = bots.stream()
                .map(ClusterTest::viewOf)
                .collect(Collectors.toMap(view -> view.map().name(), view -> view, (one, other) -> one));
        assertEquals(
                BOTS,
                zones.values().stream()
                        .flatMap(view -> view.units().stream())
                        .filter(unit -> unit.kind().equals(Unit.PLAYER))
                        .count(),
                cluster.logs());
        assertEquals(
                BOTS * TradingRules.COINS,
                bots.stream()
                        .mapToLong(bot -> viewOf(bot).items().getOrDefault("coin", 0L))
                        .sum(),
                cluster.logs());
        assertEquals(2 * TradingRules.GEMS_PER_CHEST, savedState().gems(), cluster.logs());
    }

    private SavedTradingState savedState() throws Exception {
        return SavedTradingState.read(System.getenv(POSTGRES) + "&currentSchema=" + cluster.schema);
    }

    private List<SocketPlayer> on(String map) {
        List<SocketPlayer> there = bots.stream()
                .filter(bot -> viewOf(bot).map().name().equals(map))
                .toList();
        assertFalse(there.isEmpty());
        return there;
    }

    /** It must have stayed connected. */
    private static void awaitRestart(SocketPlayer bot) throws Exception {
        ClientEvent event;
        do {
            event = bot.next(ClientEvent.class);
            assertFalse(
                    event instanceof ClientEvent.Reconnecting || event instanceof ClientEvent.Closed, event.toString());
        } while (!(event instanceof ClientEvent.Notice notice && notice.text().contains("as you were last saved")));
        bot.awaitView(view -> true);
    }

    @Test
    @Order(1)
    void nodeOnAnotherDatabaseIsRefusedAndTheOthersAreListed() {
        CommandRun stranger = cluster.tryJoiningWith("jdbc:sqlite:" + folder.resolve("other.db"));
        String listed = CommandRun.of("admin", "cluster", "--database", cluster.database)
                .out();

        assertEquals(1, stranger.exitCode());
        assertTrue(stranger.err().contains("Give all nodes the same --database"), stranger.err());
        assertTrue(
                listed.matches(
                        "(?s).*up +realm \\(coordinator\\), zone, chat +[0-9.:]+ +0 +1\\n.*west #1 +running +[0-9.:]+ +4\\n"),
                listed);
        assertEquals(4, listed.lines().filter(line -> line.contains(" up ")).count(), listed);
    }

    @Test
    @Order(2)
    void drainedCoordinatorsZoneMovesWithItsWholeState() throws Exception {
        String map = cluster.hostOf("east").equals(firstHost) ? "east" : "west";
        SocketPlayer bot = on(map).get(0);
        bot.client.command("note", "never saved").get();
        View before = viewOf(bot);
        ProcessCluster.Member successor = cluster.startWithNoSeeds("zone").get();

        assertEquals(0, firstHost.process().terminate(), cluster.logs());

        View after = bot.awaitView(view -> true);
        assertEquals(successor, cluster.hostOf(map));
        assertEquals(
                List.of(before.self().id(), before.map().zone(), "never saved"),
                List.of(
                        after.self().id(),
                        after.map().zone(),
                        after.ownAttributes().get("unsaved")));
        assertEquals(map, bot.client.fetchMap(share -> {}).get().name());
        assertEquals(
                List.of(),
                bots.stream()
                        .flatMap(any -> any.news().stream())
                        .filter(event ->
                                event instanceof ClientEvent.Reconnecting || event instanceof ClientEvent.Notice)
                        .toList());
    }

    @Test
    @Order(3)
    void playersOfAKilledGateAndCoordinatorComeBackThroughAnotherToTheSameUnits() throws Exception {
        List<Integer> units = bots.stream().map(bot -> viewOf(bot).self().id()).toList();

        doomedGate.process().close();
        spare = cluster.start("zone");
        assertAllIsThereOnce();

        assertEquals(units, bots.stream().map(bot -> viewOf(bot).self().id()).toList());
        assertEquals(
                BOTS / 2,
                bots.stream()
                        .filter(bot -> bot.news().stream().anyMatch(ClientEvent.Reconnected.class::isInstance))
                        .count());
    }

    @Test
    @Order(4)
    void losingSideOfAPartitionIsPutOutAndSavesNothing() throws Exception {
        spare.get();
        List<SocketPlayer> players = on("west");
        ProcessCluster.Member loser = cluster.hostOf("west");
        cluster.cutOff(loser);
        spare = cluster.start("zone");
        players.get(0).next(ClientEvent.Notice.class);
        // Pause it, or it would stop at about the time when the others act, and its last save might come first.
        loser.process().signal("STOP");
        for (SocketPlayer player : players) {
            awaitRestart(player);
        }
        SocketPlayer marked = players.get(0);
        marked.client.command("mark", "by the winners").get();
        // Once they have logged out, no save of the winners' can cover up one of the loser's.
        String name = viewOf(marked).self().name();
        marked.client.close();
        while (!"tby the winners".equals(cluster.saved("attribute.mark").get(name))) {
            bots.get((bots.indexOf(marked) + 1) % BOTS).awaitView(view -> true);
        }

        loser.process().signal("CONT");
        assertEquals(1, loser.process().awaitExit());

        assertTrue(cluster.logs().contains("has been put out of the cluster"), cluster.logs());
        assertEquals("tby the winners", cluster.saved("attribute.mark").get(name));
        bots.set(bots.indexOf(marked), join(Login.account(name, PASSWORD)));
    }

    /** The first two are killed from inside the rules, at the two ends of the portal; the last while all are hopping. */
    @ParameterizedTest
    @Order(5)
    @ValueSource(strings = {"die on leaving", "die on arriving", "kill"})
    void zoneOfAKilledNodeStartsElsewhereAndPortalsDoubleNothing(String doom) throws Exception {

        spare.get();
        SocketPlayer mover = on("east").get(0);
        assertNotEquals(cluster.hostOf("east"), cluster.hostOf("west"));

        if (doom.equals("kill")) {
            ProcessCluster.Member host = cluster.hostOf("east");
            hopping = true;
            bots.get(0).next(ClientEvent.MapChanged.class);
            bots.get(0).awaitView(view -> view.map().name().equals("east") && !view.isLeaving());
            host.process().close();
            mover = bots.get(0);
        } else {
            mover.client.command("note", doom).get();
            var unused = mover.client.command("hop", "");
            mover.next(ClientEvent.Notice.class);
            spare = cluster.start("zone");
        }

        awaitRestart(mover);
    }
}
