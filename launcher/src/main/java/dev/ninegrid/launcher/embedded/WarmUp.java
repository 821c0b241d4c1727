package dev.ninegrid.launcher.embedded;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.DatabaseLocation;
import dev.ninegrid.server.store.sql.StoreException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Cipher;
import javax.imageio.ImageIO;

/**
 * Loads classes and fills caches in the background, so that the player's first join is faster. Neither method blocks.
 */
final class WarmUp {
    private static final String SCOUT_NAME = "Lamplighter";

    private WarmUp() {}

    /** Initializes what the server and the first login will need, while the server is still loading its game. */
    static void initializeLibraries(Path dataFolder) {
        var unused = CompletableFuture.runAsync(() -> {
            var unusedReaders = ImageIO.getReaderFormatNames();
            var unusedDescriptor = Wire.getDescriptor();
            queryDatabase(dataFolder);
            var unusedSkeletons = ConfusableNames.looseSkeletons(SCOUT_NAME);
            loadCipher();
        });
    }

    private static void queryDatabase(Path folder) {
        try (Database database = new DatabaseLocation(folder, null).openOrCreate()) {
            var unused = database.listedServers();
        } catch (StoreException unusable) {
            // The server will fail in the same way, and report it.
        }
    }

    private static void loadCipher() {
        try {
            var unused = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException("Every Java runtime has AES-GCM.", missing);
        }
    }

    /** Joins as a guest, downloads the map into the cache, and leaves. */
    static void joinAndFetchMap(Connector connector, ServerAddress address) {
        var joined = new CompletableFuture<ClientEvent>();
        GameClient scout = connector.connect(address, SCOUT_NAME, event -> {
            if (event instanceof ClientEvent.Joined) {
                joined.complete(event);
            }
        });
        var unused = joined.thenComposeAsync(event -> scout.fetchMap(share -> {}))
                .whenComplete((map, failure) -> scout.close());
    }
}
