package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import java.util.concurrent.CompletableFuture;

/** How a gate reaches a realm. */
@FunctionalInterface
public interface RealmLink {
    /** Never blocks. The answer is OK if the player has the right, and a ban is stored by then. */
    CompletableFuture<Wire.Answer> authorize(Identity moderator, Wire.Moderate request);
}
