package dev.ninegrid.launcher;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.LocalWorld;
import dev.ninegrid.fx.cards.Invitation;
import dev.ninegrid.launcher.bots.Townsfolk;
import dev.ninegrid.map.WallNames;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.StoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The servers inside the game: one on a loopback port with its bots, and one that friends can reach.
 *
 * <p>They share a data folder, with other running copies too, and each game runs on only one of them at a time. The latest Play
 * or Host stops a local server that is in its way, but never one that friends may be on.
 */
public final class EmbeddedWorld implements LocalWorld, AutoCloseable {
    /** Their logins would take the cores while the player waits for the town. */
    private static final Duration BOTS_AFTER_PLAY = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedWorld.class);

    private final Connector connector;
    private final @Nullable Path game;
    private final WallNames walls;
    private final int bots;
    private final Path data;
    private final InetAddress hostingAddress;
    private @Nullable Running local;
    private @Nullable Running hosted;
    private boolean inhabited;
    private boolean closed;
    private boolean failed;
    private volatile boolean awaited;

    private record Running(@Nullable Path file, @Nullable Hosting hosting, EmbeddedServer embedded, Door door) {
        /** A server that has stopped by itself serves nothing, so Play or Host starts another. */
        boolean serves(@Nullable Path otherFile, @Nullable Hosting otherHosting) {
            return serves(otherFile) && Objects.equals(hosting, otherHosting);
        }

        boolean serves(@Nullable Path otherFile) {
            return embedded.server.isRunning() && Objects.equals(file, otherFile);
        }
    }

    /**
     * Starts nothing yet.
     *
     * @param game null for the bundled one
     * @param hostingAddress what a game for friends listens on
     */
    public EmbeddedWorld(
            Connector connector,
            @Nullable Path game,
            WallNames walls,
            int bots,
            Path data,
            InetAddress hostingAddress) {
        this.game = game;
        this.walls = walls;
        this.connector = connector;
        this.bots = bots;
        this.data = data;
        this.hostingAddress = hostingAddress;
    }

    /** Starts the server that Play will ask for, unless another runs. It fails if another copy has the game. */
    synchronized void prepare() throws IOException {
        if (local == null && hosted == null && !closed) {
            WarmUp.touchDatabase(data);
            Running running = startLocal(null, false);
            if (!awaited) {
                WarmUp.sendScout(connector, running.door().address());
            }
        }
    }

    @Override
    public Door open(@Nullable Path map) throws IOException {
        awaited = true;
        return enter(map);
    }

    private synchronized Door enter(@Nullable Path map) throws IOException {
        if (hosted != null && hosted.serves(absolute(map))) {
            return hosted.door();
        }
        Running running = local != null && local.serves(absolute(map)) ? local : startLocal(map, true);
        if (!inhabited) {
            inhabited = true;
            CompletableFuture.delayedExecutor(BOTS_AFTER_PLAY.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> moveBotsInto(running));
        }
        return running.door();
    }

    private synchronized void moveBotsInto(Running running) {
        if (running.equals(local) && running.embedded().server.isRunning()) {
            Townsfolk.moveIn(connector, running.door().address(), bots, new SplittableRandom());
        }
    }

    private Running startLocal(@Nullable Path map, boolean mayAsk) throws IOException {
        GameSource source = Games.chosen(game, map).withWalls(walls);
        EmbeddedServer started;
        String unsaved = null;
        try {
            started =
                    EmbeddedServer.start(localSetup().dataFolder(data), source, id -> takeOver(id, map, mayAsk), true);
        } catch (StoreException unusable) {
            unsaved = String.valueOf(unusable.getMessage());
            LOG.warn("{} Nothing is saved in this game.", unsaved);
            started = EmbeddedServer.start(localSetup(), source, id -> Optional.empty(), true);
        }
        local = new Running(absolute(map), null, started, doorTo(started.server, null, unsaved));
        inhabited = false;
        return local;
    }

    /** Called once the next server's game has loaded, so that a broken map stops nothing. A map alone saves no zone. */
    private Optional<GameLease> takeOver(String id, @Nullable Path map, boolean mayAsk) throws IOException {
        if (local != null) {
            local.embedded().makeWay();
            failed |= !local.embedded().server.awaitStop();
            local = null;
        }
        return game == null && map != null ? Optional.empty() : Optional.of(GameLease.take(data, id, mayAsk));
    }

    private static ServerSetup localSetup() {
        return new ServerSetup().sandbox(true);
    }

    @Override
    public synchronized Door host(@Nullable Path map, Hosting hosting) throws IOException {
        if (hosted != null && hosted.serves(absolute(map), hosting)) {
            return hosted.door();
        }
        stopHosting();
        EmbeddedServer started = EmbeddedServer.start(
                new ServerSetup()
                        .address(
                                new InetSocketAddress(hostingAddress, Ports.forHosting(hostingAddress, hosting.port())))
                        .tlsOnLoopback(true)
                        .name(hosting.serverName())
                        .password(hosting.password())
                        .dataFolder(data),
                Games.chosen(game, map).withWalls(walls),
                id -> takeOver(id, map, true),
                false);
        int port = started.server.address().getPort();
        var invitation = new Invitation(
                OwnAddresses.at(port),
                port,
                hosting.password(),
                started.server.fingerprint().orElseThrow());
        hosted = new Running(absolute(map), hosting, started, doorTo(started.server, invitation, null));
        return hosted.door();
    }

    private static Door doorTo(GameServer server, @Nullable Invitation invitation, @Nullable String unsaved) {
        var address = new ServerAddress(
                InetAddress.getLoopbackAddress().getHostAddress(),
                server.address().getPort());
        return new Door(
                address,
                name -> Login.owner(name, server.ownerKey())
                        .withFingerprint(server.fingerprint().orElse(null)),
                invitation,
                unsaved);
    }

    private static @Nullable Path absolute(@Nullable Path map) {
        return map == null ? null : map.toAbsolutePath().normalize();
    }

    @Override
    public synchronized void stopHosting() {
        stop(hosted);
        hosted = null;
    }

    /** Stops the servers, which sends the bots home too. */
    @Override
    public synchronized void close() {
        closed = true;
        stopHosting();
        stop(local);
        local = null;
    }

    /** Whether a server that has stopped has failed, or could not save everything. The log says why. */
    synchronized boolean hasFailed() {
        return failed;
    }

    private void stop(@Nullable Running running) {
        if (running != null) {
            running.embedded().stop();
            failed |= !running.embedded().server.awaitStop();
        }
    }
}
