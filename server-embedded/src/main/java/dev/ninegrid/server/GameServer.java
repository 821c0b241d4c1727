package dev.ninegrid.server;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.metrics.MetricsPort;
import dev.ninegrid.server.metrics.Vitals;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.realm.Steward;
import dev.ninegrid.server.social.ChatDialer;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.server.zone.ZoneThread;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One map, running on one port, with its accounts and saved players. */
public final class GameServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);
    private static final Duration SAVING_PATIENCE = Duration.ofSeconds(15);

    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final Listener listener = new Listener();
    private final Pools pools;
    private final Database database;
    private final @Nullable Tls tls;
    private final Services services;
    private final ZoneThread zone;
    private InetSocketAddress address;
    private @Nullable MetricsPort metrics;
    private @Nullable Future<?> indexing;
    private int revision;

    /**
     * Starts a server, and returns when it is listening.
     *
     * @throws MapException if the map cannot be played on
     * @throws IOException if an address, the database or the certificate cannot be used; its message is a sentence for
     *     the operator
     */
    public static GameServer start(ServerSetup setup, GameMap map) throws MapException, IOException {
        BakedMap baked = BakedMap.of(map);
        var pools = new Pools();
        Database database = setup.openDatabase();
        Tls tls;
        try {
            tls = setup.openTls(pools.handshakers);
        } catch (IOException unusable) {
            database.close();
            throw unusable;
        }
        var server = new GameServer(setup, baked, pools, database, tls);
        try {
            server.open(setup, baked);
        } catch (IOException cannotListen) {
            server.close();
            throw cannotListen;
        }
        return server;
    }

    private GameServer(ServerSetup setup, BakedMap map, Pools pools, Database database, @Nullable Tls tls) {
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
                this::sendToZone,
                threads,
                listener::sendDatagram,
                chat -> new ChatDialer(listener.loop(), chat, pools.dialling));
        zone = new ZoneThread(
                terrainOf(map),
                new Zone.Parts(new SplittableRandom(), pools.searchers, services.saver, setup.grace),
                this::fail);
    }

    private void sendToZone(ZoneMessage message) {
        zone.send(message);
    }

    private synchronized void open(ServerSetup setup, BakedMap map) throws IOException {
        if (setup.metricsAddress != null) {
            metrics = MetricsPort.open(setup.metricsAddress, this::vitals);
        }
        address = listener.open(address, services.front, services.gate::receiveDatagram);
        // So that the first players are not told that chat is unavailable.
        services.openChat().join();
        beginPlayOn(map);
        zone.start();
        long period = Steward.PERIOD.toNanos();
        var unused =
                pools.steward.scheduleWithFixedDelay(services.steward::makeRound, period, period, TimeUnit.NANOSECONDS);
        LOG.info("Accounts and players are kept in the {}", database);
    }

    public InetSocketAddress address() {
        return address;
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

    /** Swaps the map under everyone's feet. It bakes on the caller's thread, and on failure the old map stays. */
    public void changeMap(GameMap map) throws MapException {
        BakedMap baked = BakedMap.of(map);
        synchronized (this) {
            if (!stopped.isDone()) {
                zone.changeTerrain(terrainOf(baked));
                beginPlayOn(baked);
            }
        }
    }

    /** Shows every player a line of text. */
    public void announce(String text) {
        tellAll(text, false);
    }

    /** Shows every player a line of text as a warning. */
    public void warn(String text) {
        tellAll(text, true);
    }

    private synchronized void tellAll(String text, boolean warning) {
        if (!stopped.isDone()) {
            services.gate.announce(text, warning);
        }
    }

    /** Waits until the server has stopped. Returns true if it was closed and saved everyone, and false if it failed. */
    public boolean awaitStop() {
        return stopped.join();
    }

    /** Saves everyone, tells them, and stops. */
    @Override
    public void close() {
        stop(Code.STOPPING, "The server has stopped. Join again when it is back.");
    }

    private Terrain terrainOf(BakedMap map) {
        return new Terrain(PublishedMap.of(map.source(), ++revision), map.mesh(), map.spawner()::pick);
    }

    private void beginPlayOn(BakedMap map) {
        services.gate.nameMap(map.source().name());
        if (indexing != null) {
            indexing.cancel(true);
        }
        // Searches are exact without the index, and only get faster with it, so play does not wait for it.
        indexing = pools.indexer.submit(map.mesh()::index);
    }

    private Vitals vitals() {
        ZoneThread.Pulse pulse = zone.pulse();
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
                services.saver.unsaved(),
                services.health.problem().orElse(null));
    }

    private void fail(Throwable fault) {
        LOG.error("The zone failed, so the server stops", fault);
        stop(Code.SERVER_FAULT, "The server failed. Join again when it is back.");
    }

    private synchronized void stop(Code code, String reason) {
        if (stopped.isDone()) {
            return;
        }
        zone.close();
        services.closeChat();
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
