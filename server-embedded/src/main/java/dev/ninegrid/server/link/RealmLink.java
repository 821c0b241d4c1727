package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** How a gate reaches a realm. */
public interface RealmLink {
    Duration RENEWAL_PERIOD = Duration.ofHours(1);

    /**
     * Never blocks. It fails unless the player has the right, and a ban or a mute is stored when it completes. The result
     * is the name that the request was taken to mean.
     */
    CompletableFuture<String> authorize(Identity moderator, Wire.Moderate request);

    /** Never blocks. The player has entered the world, so the session that was there before has ended. */
    void entered(Identity player);

    /** Never blocks. The player is still connected, so their session must not expire. Call it every {@link #RENEWAL_PERIOD}. */
    void renew(Identity player);

    /** Never blocks. It fails unless the player has the debug role. */
    CompletableFuture<Void> requireDebugger(Identity player);
}
