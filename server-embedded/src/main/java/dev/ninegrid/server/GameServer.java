package dev.ninegrid.server;

import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.pekko.PekkoTransport;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.Announcement;
import dev.ninegrid.server.metrics.MetricsPort;
import dev.ninegrid.server.metrics.ServerMetrics;
import dev.ninegrid.server.net.ServerPort;
import dev.ninegrid.server.net.ServerTls;
import dev.ninegrid.server.pool.ThrottledExecutor;
import dev.ninegrid.server.realm.AdminOrderPoller;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.saving.UnsavedChanges;
import dev.ninegrid.server.social.ChatDialer;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.watchdog.EventLoopCheck;
import dev.ninegrid.server.watchdog.HealthCheck;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.TimedShutdown;
import dev.ninegrid.server.watchdog.Watchdog;
import dev.ninegrid.server.zone.ZoneThreads;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One game, running on one port, with its accounts and saved players. */
public final class GameServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);

    /** Leaves the process time to exit within the 30 s that the docs promise. */
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(28);

    private static final Duration TIME_TO_DRAIN = Duration.ofSeconds(60);

    /** The part of {@link #TIME_TO_STOP} for stopping zones and pools and retrying saves. The rest is for closing. */
    private static final Duration TIME_TO_SAVE = Duration.ofSeconds(18);

    private static final Duration USUAL_TIME_TO_LOAD = Duration.ofSeconds(30);

    /** Path indexing starts late, because a new process needs its cores for the first players. */
    private static final Duration FIRST_INDEX_DELAY = Duration.ofSeconds(6);

    private final CompletableFuture<Void> opened = new CompletableFuture<>();
    private final ServerPort serverPort;
    private final Watchdog watchdog;
    private final TimedShutdown shutdown;
    private final WorkerPools pools;
    private final PathIndexer indexer;
    private final Database database;
    private final SavedDataMaintenance maintenance;
    private final @Nullable Path dataFolder;
    private final @Nullable ServerTls tls;
    private final @Nullable ClusterTransport transport;
    private final ServerComponents components;
    private final ZoneThreads zones;
    private InetSocketAddress address;
    private volatile @Nullable MetricsPort metrics;

    /**
     * Starts a server, and returns when it is listening.
     *
     * @throws GameException if the game cannot be played
     * @throws IOException if an address, the database or the certificate cannot be used; its message is for the
     *     operator
     */
    public static GameServer start(ServerSetup setup, GameSource source) throws GameException, IOException {
        var watchdog = new Watchdog();
        GameReloader reloader = load(source);
        setup.beforeOpening.accept(reloader.game().gameVersion().data().id());
        var pools = new WorkerPools(watchdog);
        Database database = setup.openDatabase();
        ServerTls tls;
        ClusterTransport transport;
        try {
            if (setup.dataFolder != null) {
                UnsavedChanges.recover(setup.dataFolder, database);
            }
            tls = setup.openTls(pools.tlsHandshakes);
            transport = setup.node == null ? null : PekkoTransport.bind(setup.node, database);
        } catch (IOException unusable) {
            database.close();
            throw unusable;
        }
        var server = new GameServer(setup, reloader.game(), watchdog, pools, database, tls, transport);
        try {
            server.open(setup, reloader);
        } catch (IOException cannotListen) {
            server.shutdown.begin(() -> server.stop(Code.SERVER_FAULT, UserMessage.of("The server could not start.")));
            server.awaitStop();
            throw cannotListen;
        }
        return server;
    }

    /** Loads the game. The watchdog does not run yet, so this logs the stack itself if a {@code define} hangs. */
    private static GameReloader load(GameSource source) throws GameException {
        Thread loading = Thread.currentThread();
        var loaded = new CompletableFuture<Boolean>();
        var unused = loaded.completeOnTimeout(false, USUAL_TIME_TO_LOAD.toSeconds(), TimeUnit.SECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        LOG.warn(
                                "The game has been loading for {} s.",
                                USUAL_TIME_TO_LOAD.toSeconds(),
                                HealthProblem.stackOf(loading));
                    }
                });
        try {
            return new GameReloader(source);
        } finally {
            loaded.complete(true);
        }
    }

    private GameServer(
            ServerSetup setup,
            LoadedGame game,
            Watchdog watchdog,
            WorkerPools pools,
            Database database,
            @Nullable ServerTls tls,
            @Nullable ClusterTransport transport) {
        this.watchdog = watchdog;
        this.transport = transport;
        this.pools = pools;
        this.database = database;
        maintenance = new SavedDataMaintenance(database);
        this.tls = tls;
        address = setup.address;
        dataFolder = setup.dataFolder;
        shutdown = new TimedShutdown(transport == null ? TIME_TO_STOP : TIME_TO_STOP.plus(TIME_TO_DRAIN));
        indexer = new PathIndexer(pools::after, pools.pathIndex::submit);
        zones = new ZoneThreads(watchdog);
        int gateCount = setup.node == null || setup.node.roles().contains(NodeRole.GATE) ? setup.gateThreads : 1;
        String controlName = gateCount == 1 ? "gate" : "gate-1";
        serverPort = new ServerPort(controlName);
        watchdog.add(new EventLoopCheck(controlName, serverPort.loop()));
        var threads = new ServerComponents.ServerThreads(
                new GateGroup.GateThreads(serverPort.loop(), gateLoops(gateCount)),
                serverPort.newLoop("chat"),
                new Realm.RealmWorkers(pools.realmQueries, pools.passwordHashing),
                pools.saving,
                pools.chatRecords,
                pools::after,
                InstantSource.system());
        components = new ServerComponents(
                setup,
                database,
                tls,
                game,
                new ServerComponents.ZoneRuntime(
                        zones,
                        new ZoneWorkers(
                                pools.pathSearches,
                                ZoneWorkers.SHORT_SEARCH_TIME,
                                new ThrottledExecutor(pools.pathTraces),
                                pools.asyncJobs),
                        pools.recording,
                        new SplittableRandom().nextLong()),
                threads,
                new ServerComponents.NetworkAccess(
                        serverPort::newDatagramSender,
                        chat -> new ChatDialer(serverPort.loop(), chat, pools.chatConnect),
                        transport));
        watchdog.add(new EventLoopCheck("chat", threads.chat()));
        watchdog.add(components.topology::problems);
    }

    /** The first gate shares the control thread, which spares its players' datagrams two switches between threads. */
    private List<EventLoop> gateLoops(int count) {
        var loops = new ArrayList<>(List.of(serverPort.loop()));
        for (int number = 2; number <= count; number++) {
            EventLoop loop = serverPort.newLoop("gate-" + number);
            watchdog.add(new EventLoopCheck("gate-" + number, loop));
            loops.add(loop);
        }
        return loops;
    }

    private void open(ServerSetup setup, GameReloader reloader) throws IOException {
        watchdog.start(this::fail);
        var runningGame = new RunningGame();
        runningGame.play(reloader.game(), FIRST_INDEX_DELAY);
        if (setup.metricsAddress != null) {
            metrics = MetricsPort.open(setup.metricsAddress, this::metrics);
        }
        address = setup.node == null || setup.node.acceptsPlayers()
                ? serverPort.open(address, components.acceptor, components.gate::receiveDatagram)
                : Objects.requireNonNull(transport).address();
        try {
            components
                    .topology
                    .open(address, fingerprint().orElse(""))
                    .acceptEither(opened, opened::complete)
                    .join();
        } catch (CompletionException refused) {
            throw new UserIOException(UserMessage.from(Objects.requireNonNull(refused.getCause())), refused);
        }
        if (transport != null) {
            var unused = transport
                    .expulsion()
                    .thenAccept(
                            why -> fail(why, UserMessage.of("This node has lost the rest of the server. Join again.")));
        }
        pools.repeat(
                pools.adminOrders,
                AdminOrderPoller.PERIOD,
                "Looking for admin orders",
                components.adminOrderPoller::poll);
        pools.repeat(pools.gameWatch, GameReloader.POLL_PERIOD, "Reloading the game", () -> reloader.poll(runningGame));
        pools.adminOrders.execute(maintenance::deleteExpired);
        pools.repeat(
                pools.adminOrders,
                SavedDataMaintenance.PERIOD,
                "Deleting expired private instances",
                maintenance::deleteExpired);
        LOG.info("Accounts and players are kept in the {}", database);
    }

    /** The address for players. A node that only runs zones has none, and returns its cluster address. */
    public InetSocketAddress address() {
        return address;
    }

    /** Where other nodes reach it; empty unless it is in a cluster. */
    public Optional<InetSocketAddress> clusterAddress() {
        return Optional.ofNullable(transport).map(ClusterTransport::address);
    }

    /** Empty unless the set-up asked for metrics. */
    public Optional<InetSocketAddress> metricsAddress() {
        return Optional.ofNullable(metrics).map(MetricsPort::address);
    }

    /** The fingerprint of the certificate that players see; empty without TLS. */
    public Optional<String> fingerprint() {
        return Optional.ofNullable(tls).map(ServerTls::fingerprint);
    }

    /** A secret that logs in under any name, with every right and no password, until the server stops. */
    public String ownerKey() {
        return components.ownerKey;
    }

    /** Adds a health check for a part of the process that the server does not own. */
    public void addHealthCheck(HealthCheck check) {
        watchdog.add(check);
    }

    /** False once it has begun to stop, on request or because it has failed. */
    public boolean isRunning() {
        return !shutdown.hasBegun();
    }

    /** Waits until the server has stopped. Returns true if it was closed and saved everyone, and false if it failed. */
    public boolean awaitStop() {
        return shutdown.await();
    }

    /**
     * Saves everyone, tells them, and stops, within 30 s. A node of a cluster first hands its work over to the others,
     * which may take 60 s more.
     */
    @Override
    public void close() {
        close(UserMessage.of("The server has stopped. Join again when it is back."));
    }

    /** Like {@link #close()}, with a different message for the players. */
    public void close(UserMessage reason) {
        shutdown.begin(() -> stop(Code.STOPPING, reason));
        awaitStop();
    }

    private final class RunningGame implements GameReloader.ReloadTarget {
        @Override
        public void play(LoadedGame game) {
            play(game, Duration.ZERO);
        }

        void play(LoadedGame game, Duration indexDelay) {
            if (isRunning()) {
                serverPort.loop().execute(() -> components.play(game));
                if (!game.gameVersion().data().equals(GameData.NONE)) {
                    pools.adminOrders.execute(
                            () -> components.warnOfSavedData(maintenance.checkMaps(game.gameVersion())));
                }
                if (transport == null || transport.self().is(NodeRole.ZONE)) {
                    indexer.index(game.gameVersion(), indexDelay);
                }
            }
        }

        @Override
        public void tellPlayers(UserMessage text) {
            if (isRunning()) {
                components.topology.announce(Announcement.toAll(text, false));
            }
        }

        @Override
        public void tellDevelopers(UserMessage problem) {
            components.tellDevelopers(problem);
        }
    }

    private ServerMetrics metrics() {
        ZoneThreads.FrameStats stats = zones.frameStats();
        var problems = new ArrayList<>(watchdog.problems());
        if (!isRunning()) {
            problems.add("The server is stopping.");
        } else if (!opened.isDone()) {
            problems.add("The server is still starting.");
        }
        return new ServerMetrics(
                components.gate.population(),
                components.gate.away(),
                components.acceptor.connections(),
                stats.frames(),
                stats.lateFrames(),
                Duration.ofNanos(stats.workNanos()),
                Duration.ofNanos(System.nanoTime() - stats.lastFrameNanos()),
                components.realm.logins(),
                components.realm.refusals(),
                components.acceptor.slowClientsDropped(),
                components.gate.loadLevel(),
                components.gate.heldFrames(),
                components.gate.lateSends(),
                components.gate.loads(),
                transport == null ? 0 : transport.bytesSent(),
                components.sqlStore.unsaved(),
                components.health.problem().orElse(null),
                problems);
    }

    private void fail(String cause) {
        fail(cause + " The server stops.", UserMessage.of("The server failed. Join again when it is back."));
    }

    private void fail(String cause, UserMessage toPlayers) {
        shutdown.begin(() -> {
            TimedShutdown.logError(cause, null);
            return stop(Code.SERVER_FAULT, toPlayers);
        });
    }

    /** Returns true if the stop was requested and no data was lost. */
    private boolean stop(Code code, UserMessage reason) {
        int failuresBefore = failures();
        boolean clean = code == Code.STOPPING
                && (transport == null || TimedShutdown.attempt("hand its work over in time", this::drain));
        long savedBy = System.nanoTime() + TIME_TO_SAVE.toNanos();
        watchdog.close();
        clean &= TimedShutdown.attempt("stop its zones", zones::close);
        TimedShutdown.attempt("leave its cluster or chat service", components.topology::close);
        TimedShutdown.attempt(
                "tell its players",
                () -> serverPort.loop().execute(() -> {
                    serverPort.stopAccepting();
                    components.acceptor.disconnectAll(code, reason);
                }));
        TimedShutdown.attempt("finish its background work", pools::stop);
        var saved = new AtomicBoolean();
        TimedShutdown.attempt(
                "save its world",
                () -> components.sqlStore.close(savedBy).ifPresentOrElse(this::keepOnDisk, () -> saved.set(true)));
        TimedShutdown.attempt("close its port", serverPort::close);
        TimedShutdown.attempt("close its database", database::close);
        TimedShutdown.attempt(
                "close its metrics port", () -> Optional.ofNullable(metrics).ifPresent(MetricsPort::close));
        opened.completeExceptionally(
                new UserIOException(UserMessage.of("The server failed while it started. Its log says why.")));
        return clean && saved.get() && failures() == failuresBefore;
    }

    private int failures() {
        return zones.failures() + components.sqlStore.refusals();
    }

    private void keepOnDisk(UnsavedChanges changes) {
        try {
            if (dataFolder == null) {
                throw new IOException("The server has no data folder.");
            }
            LOG.error(
                    "The database has not taken the last changes. They are kept in {}, and the next start on the same database applies them.",
                    changes.writeIn(dataFolder));
        } catch (IOException failure) {
            LOG.error(
                    "The last changes are lost, since neither the database nor the data folder would take them. The world will come back as it was before the database failed.",
                    failure);
        }
    }

    private void drain() {
        components
                .topology
                .drain()
                .orTimeout(TIME_TO_DRAIN.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}
