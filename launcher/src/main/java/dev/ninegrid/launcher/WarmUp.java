package dev.ninegrid.launcher;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.store.WorldLocation;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Work whose only use is that the player's own visit finds its code loaded and its files cached. Neither call waits. */
final class WarmUp {
    private WarmUp() {}

    /** The server loads its game before it opens the database, and the two can share the wait. */
    static void touchDatabase(Path folder) {
        var unused = CompletableFuture.runAsync(() -> {
            try {
                new WorldLocation(folder, null).openOrCreate().close();
            } catch (StoreException unusable) {
                // The server meets the same failure, and says so.
            }
        });
    }

    /** A guest fetches the map, and leaves. */
    static void sendScout(Connector connector, ServerAddress address) {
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
