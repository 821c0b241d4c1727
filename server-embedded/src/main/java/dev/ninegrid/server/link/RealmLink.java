package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import java.util.concurrent.CompletableFuture;

/** How a gate reaches a realm. */
public interface RealmLink {
    /** Never blocks. It fails unless the player has the right, and a ban or a mute is stored when it completes. */
    CompletableFuture<Void> authorize(Identity moderator, Wire.Moderate request);

    /** Never blocks. It fails unless the player has the debug role. */
    CompletableFuture<Void> requireDebugger(Identity player);
}
