package dev.ninegrid.server;

import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.PekkoFabric;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.metrics.MetricsPort;
import dev.ninegrid.server.metrics.Vitals;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.node.Fabric;
import dev.ninegrid.server.node.NodeRole;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.realm.Steward;
import dev.ninegrid.server.social.ChatDialer;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.ZoneThreads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One game, running on one port, with its accounts and saved players. */
public final class GameServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);
    private static final Duration SAVING_PATIENCE = Duration.ofSeconds(15);

    /** A process that has just started needs its cores for the first players. */
    private static final Duration FIRST_INDEX_DELAY = Duration.ofSeconds(6);

    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final Listener listener = new Listener();
    private final Pools pools;
    private final Database database;
    private final @Nullable Tls tls;
    private final @Nullable Fabric fabric;
    private final Services services;
    private final ZoneThreads zones = new ZoneThreads(this::fail);
    private final Map<Terrain, Future<?>> indexing = new HashMap<>();
    private InetSocketAddress address;
    private @Nullable MetricsPort metrics;

    /**
     * Starts a server, and returns when it is listening.
     *
     * @throws GameException if the game cannot be played
     * @throws IOException if an address, the database or the certificate cannot be used; its message is a sentence for
     *     the operator
     */
    public static GameServer start(ServerSetup setup, GameSource source) throws GameException, IOException {
        var reloader = new Reloader(source);
        var pools = new Pools();
        Database database = setup.openDatabase();
        Tls tls;
        Fabric fabric;
        try {
            tls = setup.openTls(pools.handshakers);
            fabric = setup.node == null ? null : PekkoFabric.bind(setup.node, database);
        } catch (IOException unusable) {
            database.close();
            throw unusable;
        }
        var server = new GameServer(setup, reloader.game(), pools, database, tls, fabric);
        try {
            server.open(setup, reloader);
        } catch (IOException cannotListen) {
            server.stop(Code.SERVER_FAULT, "The server could not start.");
            throw cannotListen;
        }
        return server;
    }

    private GameServer(
            ServerSetup setup,
            LoadedGame game,
            Pools pools,
            Database database,
            @Nullable Tls tls,
            @Nullable Fabric fabric) {
        this.fabric = fabric;
        this.pools = pools;
        this.database = database;
        this.tls = tls;
        address = setup.address;
        var threads = new Services.Threads(
                listener.loop(),
                listener.newLoop("chat"),
                new Realm.Workers(pools.clerks, pools.hashers),
                pools.saving,
                pools.chatRecords,
                InstantSource.system());
        services = new Services(
                setup,
                database,
                tls,
                game,
                new Services.Zones(
                        zones, pools.searchers, pools.chores, pools.recording, new SplittableRandom().nextLong()),
                threads,
                new Services.Wires(
                        listener::sendDatagram, chat -> new ChatDialer(listener.loop(), chat, pools.dialling), fabric));
    }

    private synchronized void open(ServerSetup setup, Reloader reloader) throws IOException {
        var host = new Host();
        host.play(reloader.game(), FIRST_INDEX_DELAY);
        if (setup.metricsAddress != null) {
            metrics = MetricsPort.open(setup.metricsAddress, this::vitals);
        }
        address = setup.node == null || setup.node.meetsPlayers()
                ? listener.open(address, services.front, services.gate::receiveDatagram)
                : Objects.requireNonNull(fabric).address();
        try {
            services.backstage.open(address, fingerprint().orElse("")).join();
        } catch (CompletionException refused) {
            throw new IOException(Objects.requireNonNull(refused.getCause()).getMessage(), refused);
        }
        if (fabric != null) {
            var unused =
                    fabric.expulsion().thenAcceptAsync(this::leaveExpelled, task -> new Thread(task, "stop").start());
        }
        repeat(pools.steward, Steward.PERIOD, services.steward::makeRound);
        repeat(pools.watch, Reloader.POLL_PERIOD, () -> reloader.poll(host));
        repeat(pools.watch, Duration.ofSeconds(1), zones::nameStuckHandlers);
        LOG.info("Accounts and players are kept in the {}", database);
    }

    private static void repeat(ScheduledExecutorService pool, Duration period, Runnable task) {
        var unused = pool.scheduleWithFixedDelay(task, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Where it listens for players; for a node that only runs zones, for other nodes. */
    public InetSocketAddress address() {
        return address;
    }

    /** Where other nodes reach it; empty unless it is in a cluster. */
    public Optional<InetSocketAddress> clusterAddress() {
        return Optional.ofNullable(fabric).map(Fabric::address);
    }

    /** Empty unless the set-up asked for metrics. */
    public Optional<InetSocketAddress> metricsAddress() {
        return Optional.ofNullable(metrics).map(MetricsPort::address);
    }

    /** Of the certificate that players will see; empty without TLS. */
    public Optional<String> fingerprint() {
        return Optional.ofNullable(tls).map(Tls::fingerprint);
    }

    /** Whoever has it can log in as anyone, with every right and no password, until the server stops. */
    public String ownerKey() {
        return services.ownerKey;
    }

    /** Waits until the server has stopped. Returns true if it was closed and saved everyone, and false if it failed. */
    public boolean awaitStop() {
        return stopped.join();
    }

    /** Saves everyone, tells them, and stops. A node of a cluster first hands its work over to the others. */
    @Override
    public void close() {
        stop(Code.STOPPING, "The server has stopped. Join again when it is back.");
    }

    private final class Host implements Reloader.Host {
        @Override
        public void play(LoadedGame game) {
            play(game, Duration.ZERO);
        }

        void play(LoadedGame game, Duration indexDelay) {
            synchronized (GameServer.this) {
                if (!stopped.isDone()) {
                    listener.loop().execute(() -> services.play(game));
                    if (fabric == null || fabric.self().is(NodeRole.ZONE)) {
                        index(game.edition().terrains().values(), indexDelay);
                    }
                }
            }
        }

        @Override
        public void tellPlayers(String text) {
            services.backstage.announce(Announcement.toAll(text, false));
        }

        @Override
        public void tellDevelopers(String problem) {
            services.tellDevelopers(problem);
        }
    }

    /** Searches are exact without the index, and only get faster with it, so play does not wait for it. */
    private void index(Collection<Terrain> terrains, Duration delay) {
        indexing.forEach((terrain, work) -> {
            if (!terrains.contains(terrain)) {
                work.cancel(true);
            }
        });
        indexing.keySet().retainAll(terrains);
        terrains.forEach(terrain -> indexing.computeIfAbsent(terrain, fresh -> {
            var work = new FutureTask<>(fresh.mesh()::index, true);
            var unused = pools.watch.schedule(() -> pools.indexer.execute(work), delay.toNanos(), TimeUnit.NANOSECONDS);
            return work;
        }));
    }

    private Vitals vitals() {
        ZoneThreads.Pulse pulse = zones.pulse();
        return new Vitals(
                services.gate.population(),
                services.gate.away(),
                services.front.connections(),
                pulse.frames(),
                pulse.lateFrames(),
                Duration.ofNanos(pulse.workNanos()),
                Duration.ofNanos(System.nanoTime() - pulse.lastFrameNanos()),
                services.realm.logins(),
                services.realm.refusals(),
                services.front.slowClientsDropped(),
                services.gate.strain(),
                services.gate.heldFrames(),
                services.gate.lateSends(),
                fabric == null ? 0 : fabric.bytesSent(),
                services.saver.unsaved(),
                services.health.problem().orElse(null));
    }

    private void fail(Throwable fault) {
        LOG.error("A zone failed, so the server stops", fault);
        stop(Code.SERVER_FAULT, "The server failed. Join again when it is back.");
    }

    private void leaveExpelled(String why) {
        LOG.error("{}", why);
        stop(Code.SERVER_FAULT, "This node has lost the rest of the server. Join again.");
    }

    private synchronized void stop(Code code, String reason) {
        if (stopped.isDone()) {
            return;
        }
        if (code == Code.STOPPING) {
            services.backstage.drain().join();
        }
        zones.close();
        services.backstage.close();
        listener.stopAccepting();
        listener.loop().execute(() -> services.front.dismissAll(code, reason));
        pools.stop();
        services.saver.flushWithin(SAVING_PATIENCE);
        listener.close();
        database.close();
        if (metrics != null) {
            metrics.close();
        }
        int unsaved = services.saver.unsaved();
        if (unsaved > 0) {
            LOG.error(
                    "{} players could not be saved, and will come back as they were before the database failed.",
                    unsaved);
        }
        stopped.complete(code == Code.STOPPING && unsaved == 0);
    }
}
