package dev.ninegrid.launcher;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.MapReloader;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server on the bundled town, or on a map file that it follows as it is saved. */
record HostedMap(GameServer server, @Nullable MapReloader reloader) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HostedMap.class);

    static HostedMap start(ServerSetup setup, @Nullable Path file) throws MapException, IOException {
        GameMap map = file == null ? BundledGame.town() : Maps.open(file);
        map.warnings().forEach(warning -> LOG.warn("{}", PlayerText.clean(warning)));
        GameServer server = GameServer.start(
                setup.belongings(player -> CompletableFuture.completedFuture(BundledGame.belongingsOf(player))), map);
        return new HostedMap(server, file == null ? null : MapReloader.watch(file, map, server));
    }

    @Override
    public void close() {
        if (reloader != null) {
            reloader.close();
        }
        server.close();
    }
}
