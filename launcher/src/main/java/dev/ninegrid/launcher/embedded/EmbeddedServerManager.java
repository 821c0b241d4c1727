package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.fx.dialog.HostInvitation;
import dev.ninegrid.launcher.bots.AmbientBot;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.sql.StoreException;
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
public final class EmbeddedServerManager implements LocalServerProvider, AutoCloseable {
    /** Their logins would take the cores while the player waits for the town. */
    private static final Duration BOTS_AFTER_PLAY = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServerManager.class);

    private final Connector connector;
    private final @Nullable Path game;
    private final WallNames walls;
    private final int bots;
    private final Path data;
    private final InetAddress hostingAddress;
    private @Nullable RunningInstance local;
    private @Nullable RunningInstance hosted;
    private boolean botsScheduled;
    private boolean closed;
    private boolean failed;
    private volatile boolean playerIsWaiting;

    private record RunningInstance(
            @Nullable Path file, @Nullable HostingOptions hosting, EmbeddedServer embedded, LocalEndpoint endpoint) {
        /** A server that has stopped by itself serves nothing, so Play or Host starts another. */
        boolean serves(@Nullable Path otherFile, @Nullable HostingOptions otherHosting) {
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
    public EmbeddedServerManager(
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
    public synchronized void prepare() throws IOException {
        if (local == null && hosted == null && !closed) {
            WarmUp.openDatabase(data);
            RunningInstance running = startLocal(null, false);
            if (!playerIsWaiting) {
                WarmUp.joinAndFetchMap(connector, running.endpoint().address());
            }
        }
    }

    @Override
    public LocalEndpoint open(@Nullable Path map) throws IOException {
        playerIsWaiting = true;
        return enter(map);
    }

    private synchronized LocalEndpoint enter(@Nullable Path map) throws IOException {
        if (hosted != null && hosted.serves(absolute(map))) {
            return hosted.endpoint();
        }
        RunningInstance running = local != null && local.serves(absolute(map)) ? local : startLocal(map, true);
        if (!botsScheduled) {
            botsScheduled = true;
            CompletableFuture.delayedExecutor(BOTS_AFTER_PLAY.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> startBots(running));
        }
        return running.endpoint();
    }

    private synchronized void startBots(RunningInstance running) {
        if (running.equals(local) && running.embedded().server.isRunning()) {
            AmbientBot.start(connector, running.endpoint().address(), bots, new SplittableRandom());
        }
    }

    private RunningInstance startLocal(@Nullable Path map, boolean mayAsk) throws IOException {
        GameSource source = GameSelection.sourceOf(game, map).withWalls(walls);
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
        local = new RunningInstance(absolute(map), null, started, endpointOf(started.server, null, unsaved));
        botsScheduled = false;
        return local;
    }

    /** Called once the next server's game has loaded, so that a broken map stops nothing. A map alone saves no zone. */
    private Optional<GameLease> takeOver(String id, @Nullable Path map, boolean mayAsk) throws IOException {
        if (local != null) {
            local.embedded().stopForTakeover();
            failed |= !local.embedded().server.awaitStop();
            local = null;
        }
        return game == null && map != null ? Optional.empty() : Optional.of(GameLease.take(data, id, mayAsk));
    }

    private static ServerSetup localSetup() {
        return new ServerSetup().sandbox(true);
    }

    @Override
    public synchronized LocalEndpoint host(@Nullable Path map, HostingOptions hosting) throws IOException {
        if (hosted != null && hosted.serves(absolute(map), hosting)) {
            return hosted.endpoint();
        }
        stopHosting();
        EmbeddedServer started = EmbeddedServer.start(
                new ServerSetup()
                        .address(new InetSocketAddress(
                                hostingAddress, HostingPorts.forHosting(hostingAddress, hosting.port())))
                        .tlsOnLoopback(true)
                        .name(hosting.serverName())
                        .password(hosting.password())
                        .dataFolder(data),
                GameSelection.sourceOf(game, map).withWalls(walls),
                id -> takeOver(id, map, true),
                false);
        int port = started.server.address().getPort();
        var invitation = new HostInvitation(
                LocalAddresses.at(port),
                port,
                hosting.password(),
                started.server.fingerprint().orElseThrow());
        hosted = new RunningInstance(absolute(map), hosting, started, endpointOf(started.server, invitation, null));
        return hosted.endpoint();
    }

    private static LocalEndpoint endpointOf(
            GameServer server, @Nullable HostInvitation invitation, @Nullable String unsaved) {
        var address = new ServerAddress(
                InetAddress.getLoopbackAddress().getHostAddress(),
                server.address().getPort());
        return new LocalEndpoint(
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
    public synchronized boolean hasFailed() {
        return failed;
    }

    private void stop(@Nullable RunningInstance running) {
        if (running != null) {
            running.embedded().stop();
            failed |= !running.embedded().server.awaitStop();
        }
    }
}
