package dev.ninegrid.launcher;

import dev.ninegrid.client.Connector;
import dev.ninegrid.fx.LocalWorld;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The network and the embedded servers, made when they are first needed, since the start screen needs neither. */
final class LateWorld implements LocalWorld, AutoCloseable {
    private final Terminal terminal;
    private final LogFile log;
    private final PlayOptions options;
    private @Nullable Connector connector;
    private @Nullable EmbeddedWorld world;

    LateWorld(Terminal terminal, LogFile log, PlayOptions options) {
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

    private synchronized EmbeddedWorld world() {
        if (world == null) {
            world = new EmbeddedWorld(
                    connector(),
                    options.game(),
                    options.walls(),
                    options.bots(),
                    UserFolders.localData(),
                    new InetSocketAddress(0).getAddress());
        }
        return world;
    }

    /** Gets the town ready while the player reads the start screen. */
    void prepare() {
        try {
            world().prepare();
        } catch (IOException failure) {
            // Play meets the same failure, and shows it.
            log.note("The town could not be made ready: " + failure.getMessage());
        }
    }

    @Override
    public Door open(@Nullable Path map) throws IOException {
        Door door = world().open(map);
        log.note("Playing locally on " + door.address());
        return door;
    }

    @Override
    public Door host(@Nullable Path map, Hosting hosting) throws IOException {
        return world().host(map, hosting);
    }

    @Override
    public void stopHosting() {
        world().stopHosting();
    }

    /** Closes it, and tells whether every server has stopped cleanly and saved everything. */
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
