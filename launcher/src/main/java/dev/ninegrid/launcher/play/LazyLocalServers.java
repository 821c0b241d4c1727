package dev.ninegrid.launcher.play;

import dev.ninegrid.client.Connector;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.embedded.EmbeddedServerManager;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Creates the connector and the embedded servers on first use, so that the start screen, which needs neither, opens
 * sooner.
 */
final class LazyLocalServers implements LocalServerProvider, AutoCloseable {
    private final Terminal terminal;
    private final LogFile log;
    private final PlayOptions options;
    private @Nullable Connector connector;
    private @Nullable EmbeddedServerManager world;

    LazyLocalServers(Terminal terminal, LogFile log, PlayOptions options) {
        this.terminal = terminal;
        this.log = log;
        this.options = options;
    }

    synchronized Connector connector() {
        if (connector == null) {
            connector = UserFolders.connector(1, terminal);
        }
        return connector;
    }

    private synchronized EmbeddedServerManager world() {
        if (world == null) {
            world = new EmbeddedServerManager(
                    connector(),
                    options.game(),
                    options.walls(),
                    options.bots(),
                    UserFolders.localData(),
                    new InetSocketAddress(0).getAddress());
        }
        return world;
    }

    /** Starts the local server while the player is still on the start screen. */
    void prepare() {
        try {
            world().prepare();
        } catch (IOException failure) {
            // Play will fail in the same way, and show the error.
            log.note("The game could not be made ready: " + failure.getMessage());
        }
    }

    @Override
    public LocalEndpoint open(@Nullable Path map) throws IOException {
        LocalEndpoint endpoint = world().open(map);
        log.note("Playing locally on " + endpoint.address());
        return endpoint;
    }

    @Override
    public LocalEndpoint host(@Nullable Path map, HostingOptions hosting) throws IOException {
        LocalEndpoint endpoint = world().host(map, hosting);
        log.note("Hosting on " + endpoint.address());
        return endpoint;
    }

    @Override
    public void stopHosting() {
        world().stopHosting();
    }

    /** Closes this, and returns whether every server stopped cleanly and saved everything. */
    synchronized boolean stop() {
        close();
        return world == null || !world.hasFailed();
    }

    /** Saves and stops whatever has been started. */
    @Override
    public synchronized void close() {
        if (world != null) {
            world.close();
        }
        if (connector != null) {
            connector.close();
            connector = null;
        }
    }
}
