package dev.ninegrid.server.testing.crash;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Zone;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.saving.UnsavedChanges;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.server.testing.database.FaultyDatabase;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.simulation.world.PlayerRequests;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One seeded run of the {@link EconomyRules} on real servers and real SQL, under random faults. A step is one frame of the fake clock.
 * The database is audited after every crash. At the end the faults stop, and the live world must recover and match it.
 */
public final class CrashSimulation implements FaultyDatabase.Faults, AutoCloseable {
    private static final int SECOND = FrameRate.PER_SECOND;

    /** A map whose zones have failed three times stays closed for three minutes. */
    private static final int STEPS_TO_RECOVER = 240 * SECOND;

    /** How often each thing has happened. */
    public final Map<String, Integer> counts = new TreeMap<>();

    private final Topology topology;
    private final SplittableRandom random;
    private final Path dataFolder;
    private final Consumer<String> trace;
    private final FaultyDatabase store;
    private final EconomyRules economy;
    private final LoadedGame game;
    private final SimulatedCluster cluster;
    private final MockTicker clock;
    private final List<SimulatedServer> servers = new ArrayList<>();
    private final List<CrashClient> players = new ArrayList<>();
    private final List<Long> startsDue = new ArrayList<>();

    /** The mean time between faults, which differs from seed to seed. */
    private final int stepsPerFault;

    /** The server whose background threads are running now. */
    private SimulatedServer current;

    private long now;
    private long databaseDownUntil;
    private boolean hasFaults;
    private boolean hasUnsavedFile;
    private int stocks;

    public enum Topology {
        SINGLE(1),
        SHARED_DATABASE(2),
        CLUSTER(3);

        final int servers;

        Topology(int servers) {
            this.servers = servers;
        }
    }

    /** @param folder an empty one */
    public CrashSimulation(
            Topology topology, long seed, FaultyDatabase.Defect defect, Path folder, Consumer<String> trace)
            throws StoreException, IllegalAccessException {
        this.topology = topology;
        this.trace = trace;
        random = new SplittableRandom(seed);
        stepsPerFault = random.nextInt(SECOND / 3, 3 * SECOND / 2);
        dataFolder = folder.resolve("data");
        store = new FaultyDatabase(this, defect);
        economy = new EconomyRules(random, () -> hasFaults && oneIn(20), this::count);
        Path files = TwoMapGame.writeIn(folder.resolve("game"));
        TwoMapGame.write(files.resolve("game.json"), EconomyRules.DATA);
        game = TwoMapGame.load(files, null, economy);
        cluster = topology == Topology.CLUSTER ? new SimulatedCluster(game, store.database) : null;
        clock = cluster == null ? Ticker.newMockTicker() : cluster.clock;
        for (String name : EconomyRules.PLAYERS) {
            long account = players.size() + 1L;
            store.database.accounts().create(account, name, null, null);
            players.add(new CrashClient(name, account, trace));
        }
    }

    public void run(int crashes) throws IOException {
        for (int index = 0; index < topology.servers; index++) {
            startsDue.add(0L);
        }
        hasFaults = true;
        while (counts.getOrDefault("crash", 0) < crashes) {
            if (oneIn(stepsPerFault) && !servers.isEmpty()) {
                SimulatedServer server = pick(servers);
                // Otherwise most faults would hit servers that have nothing to lose.
                if (server.isInPlay() || oneIn(10)) {
                    injectFault(server);
                }
            }
            players.forEach(this::play);
            step();
        }
        hasFaults = false;
        assertRecovers();
    }

    private void play(CrashClient player) {
        if (player.isOff() ? oneIn(6) : oneIn(20 * SECOND)) {
            logIn(player);
        } else if (oneIn(12 * SECOND)) {
            player.logOut();
        } else if (oneIn(30 * SECOND)) {
            player.dropLink();
        } else if (oneIn(6)) {
            act(player);
        }
    }

    private void act(CrashClient player) {
        Wire.Interaction open = interactionOf(player);
        var requests = new PlayerRequests(open);
        if (open.hasTrade()) {
            // A player stays with a trade, or none would outlast the review of its offers.
            player.request(
                    open.getTrade().getOwnOfferCount() == 0
                            ? requests.offer(pick(EconomyRules.ITEMS), random.nextInt(1, 10))
                            : requests.confirmTrade());
        } else if (open.hasShop() && oneIn(2)) {
            int count = random.nextInt(1, 4);
            player.request(oneIn(2) ? requests.buy("token", count) : requests.sell("token", count));
        } else if (oneIn(15)) {
            CrashClient other = pick(players);
            player.request(Wire.Act.newBuilder().setTradeWith(other.name));
            other.request(Wire.Act.newBuilder().setTradeWith(player.name));
        } else {
            player.command(pick(economy.commands));
        }
    }

    /** What the player has open. If an outdated copy of them is found first, their next request is refused. */
    private Wire.Interaction interactionOf(CrashClient client) {
        return servers.stream()
                .flatMap(server -> server.scenario.zones.zones().stream())
                .filter(zone -> zone.frame() > 0)
                .flatMap(zone -> zone.api().players().stream())
                .filter(player -> player.name().equals(client.name))
                .map(PlayerEntity.class::cast)
                .findFirst()
                .map(player -> player.interactions().viewOf(player))
                .orElse(Wire.Interaction.getDefaultInstance());
    }

    private void logIn(CrashClient player) {
        if (!servers.isEmpty()) {
            Scenario server = pick(servers).scenario;
            if (!server.paused) {
                player.logIn(server);
            }
        }
    }

    private void injectFault(SimulatedServer server) {
        int dice = random.nextInt(100);
        if (dice < 4) {
            note("database outage", server);
            databaseDownUntil = now + someTime();
        } else if (dice < 9) {
            note("database unreachable", server);
            server.lacksDatabaseUntil = now + someTime();
        } else if (dice < 19) {
            note("saves lag", server);
            server.savesLagUntil = now + someTime();
        } else if (dice < 22 && !server.scenario.zones.zones().isEmpty()) {
            note("zone given up", server);
            server.scenario.zones.fail(pick(server.scenario.zones.zones()));
        } else if (!server.isSound() || server.scenario.paused) {
            return;
        } else if (dice < 32) {
            pause(server);
        } else if (dice < 36 && cluster != null) {
            note("partition", server);
            expel(server, now);
        } else if (dice < 46) {
            note("stop", server);
            server.beginStop(now + 10 * SECOND);
        } else if (dice < 70) {
            server.killedAt = now;
        } else {
            server.statementsToLive = random.nextInt(1, 30);
            server.killedAt = now + 3 * SECOND;
        }
    }

    /** Mostly short, and now and then longer than a server may stay silent. */
    private int someTime() {
        return random.nextInt(1, oneIn(5) ? 12 * SECOND : SECOND);
    }

    private void pause(SimulatedServer server) {
        note("pause", server);
        server.pausedUntil = now + (oneIn(2) ? someTime() : random.nextInt(5 * SECOND, 9 * SECOND));
        if (cluster != null && server.pausedUntil > now + SECOND) {
            expel(server, server.pausedUntil);
        }
    }

    /** Removes a node from the cluster. It keeps running, and using the database, for a while before it notices. */
    private void expel(SimulatedServer server, long awakeAt) {
        server.cutOff();
        server.killedAt = awakeAt + random.nextInt(SECOND, 6 * SECOND);
    }

    @Override
    public void beforeStatement() throws SQLException {
        if (now < databaseDownUntil || (current != null && now < current.lacksDatabaseUntil)) {
            throw new SQLException("The database is down.");
        }
        dieIfDue();
        if (strikes(500)) {
            note("statement failed", current);
            throw new SQLException("A statement has failed.");
        }
    }

    @Override
    public void afterCommit() throws SQLException {
        count("commit");
        dieIfDue();
        if (strikes(30)) {
            note("answer to commit lost", current);
            if (current != null && oneIn(4)) {
                current.lacksDatabaseUntil = now + someTime();
            }
            throw new SQLException("The answer to a commit is lost.");
        }
    }

    /** Whether a fault happens now. A server with no players is mostly spared, or it would rarely get any. */
    private boolean strikes(int chances) {
        return hasFaults && oneIn(chances) && ((current != null && current.isInPlay()) || oneIn(20));
    }

    private void dieIfDue() throws SQLException {
        if (current != null && current.statementsToLive > 0 && --current.statementsToLive == 0) {
            count("crash inside a database call");
            current.killedAt = now;
            current.lacksDatabaseUntil = SimulatedServer.NEVER;
            throw new SQLException("The process has died.");
        }
    }

    private void step() throws IOException {
        long period = FrameRate.PERIOD.toNanos();
        clock.advance(period - clock.nanoTime() % period, TimeUnit.NANOSECONDS);
        now++;
        servers.forEach(server -> server.scenario.paused = now < server.pausedUntil);
        if (cluster == null) {
            servers.forEach(server -> server.scenario.work());
        } else {
            cluster.work();
            cluster.history.clear();
        }
        players.forEach(CrashClient::work);
        for (SimulatedServer server : List.copyOf(servers)) {
            current = server;
            if (!server.scenario.paused) {
                server.runBackground(now, random);
            }
            if (now >= server.killedAt) {
                crash(server);
            } else if (!server.scenario.paused && server.continueStop(now)) {
                finishStop(server);
            }
            current = null;
        }
        if (startsDue.removeIf(due -> due <= now && start())) {
            audit();
        }
    }

    private void crash(SimulatedServer server) {
        note("crash", server);
        end(server);
        if (cluster == null && !oneIn(8)) {
            // On SQLite the next server sees that the process has gone. Elsewhere it waits 5 s for an answer.
            store.query("UPDATE servers SET process = '" + Integer.MAX_VALUE + "' WHERE id = " + server.id()
                    + " RETURNING id");
        }
    }

    private void finishStop(SimulatedServer server) throws IOException {
        UnsavedChanges unsaved = server.finishStop().orElse(null);
        note(unsaved == null ? "stopped" : "stopped with unsaved changes", server);
        if (unsaved != null) {
            unsaved.writeIn(dataFolder);
            hasUnsavedFile = true;
        }
        end(server);
    }

    private void end(SimulatedServer server) {
        server.end();
        servers.remove(server);
        counts.merge("commit refused", server.scenario.components.sqlStore.refusals(), Integer::sum);
        startsDue.add(now + random.nextInt(1, SECOND / 2) + (cluster == null ? 0 : 2 * SECOND));
        audit();
    }

    /** Tells whether a server has started, which it cannot without the database. */
    private boolean start() {
        if (now < databaseDownUntil) {
            return false;
        }
        try {
            if (hasUnsavedFile) {
                UnsavedChanges.recover(dataFolder, store.database);
                hasUnsavedFile = false;
            }
        } catch (IOException failure) {
            assertTrue(failure instanceof StoreException, failure::toString);
            return false;
        }
        SimulatedCluster.SimulatedNode node = cluster == null ? null : cluster.start(NodeRole.values());
        Scenario scenario = node != null
                ? node.server
                : new Scenario(clock, null, null, new ServerSetup(), store.database, world -> game);
        count("start");
        servers.add(new SimulatedServer("server " + counts.get("start"), scenario, node));
        trace.accept(now + " start of server " + counts.get("start"));
        return true;
    }

    private ItemAudit audit() {
        var itemAudit = new ItemAudit(store);
        itemAudit.assertConserved();
        assertTrue(itemAudit.stocks() >= stocks, "A player or a zone that was saved has gone");
        stocks = itemAudit.stocks();
        return itemAudit;
    }

    private void assertRecovers() throws IOException {
        trace.accept(now + " the faults end");
        await(
                "The servers do not come back",
                () -> startsDue.isEmpty()
                        && now > databaseDownUntil
                        && servers.stream()
                                .allMatch(server -> server.isSound()
                                        && now > server.pausedUntil
                                        && now > server.savesLagUntil
                                        && now > server.lacksDatabaseUntil));
        await("Not every player can play", () -> {
            boolean allHaveAnswered =
                    economy.answered.stream().map(Player::name).distinct().count() == players.size();
            players.forEach(player -> player.command("here"));
            return allHaveAnswered;
        });
        await("Messages do not arrive", () -> audit().messages().isEmpty());
        await("The live world differs from the database", this::isAllSaved);
    }

    /** Whether each player is in the world once, and each player and public zone holds just what the database says. */
    private boolean isAllSaved() {
        ItemAudit itemAudit = audit();
        List<Zone> zones = servers.stream()
                .flatMap(server -> server.scenario.zones.zones().stream())
                .map(ZoneSimulation::api)
                .toList();
        List<Player> live = zones.stream()
                .flatMap(zone -> zone.players().stream())
                .sorted(Comparator.comparing(Player::name))
                .toList();
        var savedZones = new ArrayList<>(itemAudit.itemsOfZones());
        return itemAudit.messages().isEmpty()
                && live.stream().map(Player::name).toList().equals(EconomyRules.PLAYERS)
                && live.stream().allMatch(player -> player.items().equals(itemAudit.itemsOf(player.name())))
                && zones.stream()
                        .map(CrashSimulation::itemsIn)
                        .allMatch(items -> items.isEmpty() || savedZones.remove(items));
    }

    private static Map<String, Integer> itemsIn(Zone zone) {
        var items = new TreeMap<String, Integer>();
        zone.units().stream()
                .filter(unit -> !(unit instanceof Player))
                .forEach(unit -> unit.items().forEach((item, count) -> items.merge(item, count, Integer::sum)));
        items.merge("coin", zone.get(EconomyRules.BANK), Integer::sum);
        items.values().removeIf(count -> count == 0);
        return items;
    }

    /** Keeps the players logged in, and tries the condition once a second. */
    private void await(String failure, BooleanSupplier condition) throws IOException {
        long deadline = now + STEPS_TO_RECOVER;
        while (now % SECOND != 0 || !condition.getAsBoolean()) {
            assertTrue(now < deadline, () -> failure + ". " + describeServers());
            if (now % SECOND == 0) {
                players.stream().filter(CrashClient::isOff).forEach(this::logIn);
                players.forEach(player -> player.command("here"));
            }
            step();
        }
    }

    private String describeServers() {
        return servers.stream()
                .map(server -> server.name + " has the problems "
                        + server.scenario.components.topology.problems().stream()
                                .map(Object::toString)
                                .toList()
                        + " and the zones "
                        + server.scenario.zones.zones().stream()
                                .map(zone -> zone.id() + " in frame " + zone.frame() + " with "
                                        + zone.units().stream().map(Unit::name).toList())
                                .toList())
                .collect(Collectors.joining("; "));
    }

    private void note(String event, SimulatedServer server) {
        count(event);
        trace.accept(now + " " + event + (server == null ? "" : ": " + server.name));
    }

    private void count(String event) {
        counts.merge(event, 1, Integer::sum);
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public void close() {
        store.close();
    }
}
