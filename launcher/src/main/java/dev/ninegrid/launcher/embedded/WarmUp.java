package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.server.store.DatabaseLocation;
import dev.ninegrid.server.store.sql.StoreException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Work whose only use is that the player's own visit finds its code loaded and its files cached. Neither call waits. */
final class WarmUp {
    private WarmUp() {}

    /** The server loads its game before it opens the database, and the two can share the wait. */
    static void openDatabase(Path folder) {
        var unused = CompletableFuture.runAsync(() -> {
            try {
                new DatabaseLocation(folder, null).openOrCreate().close();
            } catch (StoreException unusable) {
                // The server meets the same failure, and says so.
            }
        });
    }

    /** A guest fetches the map, and leaves. */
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
