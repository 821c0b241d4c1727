package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A gate's requests to the realm. No method blocks. */
public interface RealmLink {
    Duration RENEWAL_PERIOD = Duration.ofHours(1);

    /**
     * Fails unless the player has the right. A ban or a mute has been stored when it completes. The result is the name
     * that the request was resolved to.
     */
    CompletableFuture<String> authorize(Identity moderator, Wire.Moderate request);

    /** The player has entered the world, which ends their account's previous session. */
    void entered(Identity player);

    /** Keeps a connected player's session from expiring. Call it every {@link #RENEWAL_PERIOD}. */
    void renew(Identity player);

    /** Fails unless the player has the debug role. */
    CompletableFuture<Void> requireDebugger(Identity player);
}
