package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.server.store.DatabaseLocation;
import dev.ninegrid.server.store.sql.StoreException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * Loads classes and fills caches in the background, so that the player's first join is faster. Neither method blocks.
 */
final class WarmUp {
    private WarmUp() {}

    /** Opens the database while the server is still loading its game, so that the two steps overlap. */
    static void openDatabase(Path folder) {
        var unused = CompletableFuture.runAsync(() -> {
            try {
                new DatabaseLocation(folder, null).openOrCreate().close();
            } catch (StoreException unusable) {
                // The server will fail in the same way, and report it.
            }
        });
    }

    /** Joins as a guest, downloads the map into the cache, and leaves. */
    static void joinAndFetchMap(Connector connector, ServerAddress address) {
        var joined = new CompletableFuture<ClientEvent>();
        GameClient scout = connector.connect(address, "Lamplighter", event -> {
            if (event instanceof ClientEvent.Joined) {
                joined.complete(event);
            }
        });
        var unused = joined.thenComposeAsync(event -> scout.fetchMap(share -> {}))
                .whenComplete((map, failure) -> scout.close());
    }
}
