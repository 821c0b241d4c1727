package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.fx.dialog.HostInvitation;
import dev.ninegrid.launcher.bots.AmbientBot;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.map.geometry.WallNames;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UserMessage;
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
 * Manages the two servers that can run in the game's process: a local one on a loopback port, with bots, and a hosted
 * one that friends can reach.
 *
 * <p>They share a data folder with each other and with other running copies of Ninegrid, and a game may run on only one
 * server at a time. Play or Host stops a local server that runs the same game, but never a hosted one, since friends
 * may be on it.
 */
public final class EmbeddedServerManager implements LocalServerProvider, AutoCloseable {
    /** The bots join late, because their logins would compete for CPU while the player's map is loading. */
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
        /** False once the server has stopped by itself, so that Play or Host starts another. */
        boolean serves(@Nullable Path otherFile, @Nullable HostingOptions otherHosting) {
            return serves(otherFile) && Objects.equals(hosting, otherHosting);
        }

        boolean serves(@Nullable Path otherFile) {
            return embedded.server.isRunning() && Objects.equals(file, otherFile);
        }
    }

    /**
     * Starts no server yet.
     *
     * @param game the game's folder, or null for the product's own
     * @param hostingAddress the address on which a hosted server listens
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

    /** Starts the local server ahead of Play, unless a server is running. Fails if another process runs the game. */
    public void prepare() throws IOException {
        // Outside the lock, which an early Play holds while it starts the server.
        WarmUp.initializeLibraries(data);
        startAhead();
    }

    private synchronized void startAhead() throws IOException {
        if (local == null && hosted == null && !closed) {
            RunningInstance running = startLocal(null, false);
            // Another game's rules could count this visitor, or give it something, and save that.
            if (!playerIsWaiting && game == null && Product.current().isNinegrid()) {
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
        GameSource chosen = GameSelection.sourceOf(game, map).withWalls(walls);
        GameSource source = game == null && map == null && walls.equals(WallNames.NONE) ? chosen.prechecked() : chosen;
        EmbeddedServer started;
        UserMessage unsaved = null;
        try {
            started =
                    EmbeddedServer.start(localSetup().dataFolder(data), source, id -> takeOver(id, map, mayAsk), true);
        } catch (StoreException unusable) {
            unsaved = unusable.userMessage();
            LOG.warn("{} Nothing is saved in this game.", unsaved);
            started = EmbeddedServer.start(localSetup(), source, id -> Optional.empty(), true);
        }
        local = new RunningInstance(absolute(map), null, started, endpointOf(started.server, null, unsaved));
        botsScheduled = false;
        return local;
    }

    /**
     * Stops the local server and takes the lease. It is called only once the next game has loaded, so a broken map
     * stops nothing. A map without a game saves no zones, and needs no lease.
     */
    private Optional<LocalGameLease> takeOver(String id, @Nullable Path map, boolean mayAsk) throws IOException {
        if (local != null) {
            local.embedded().stopForTakeover();
            failed |= !local.embedded().server.awaitStop();
            local = null;
        }
        return game == null && map != null ? Optional.empty() : Optional.of(LocalGameLease.take(data, id, mayAsk));
    }

    private static ServerSetup localSetup() {
        return setupForProduct().sandbox(Product.current().options().workbench());
    }

    /** The owner of a shipped game is a player, and not its developer. */
    private static ServerSetup setupForProduct() {
        Product product = Product.current();
        return new ServerSetup()
                .name(product.title())
                .developerNotices(product.options().workbench());
    }

    @Override
    public synchronized LocalEndpoint host(@Nullable Path map, HostingOptions hosting) throws IOException {
        if (hosted != null && hosted.serves(absolute(map), hosting)) {
            return hosted.endpoint();
        }
        stopHosting();
        EmbeddedServer started = EmbeddedServer.start(
                setupForProduct()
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
            GameServer server, @Nullable HostInvitation invitation, @Nullable UserMessage unsaved) {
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

    /** Stops the servers, which also disconnects the bots. */
    @Override
    public synchronized void close() {
        closed = true;
        stopHosting();
        stop(local);
        local = null;
    }

    /** Whether any stopped server had failed, or could not save everything. The log says why. */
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
