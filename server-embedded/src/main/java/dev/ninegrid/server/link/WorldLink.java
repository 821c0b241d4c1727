package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** How a gate reaches the whole world, in which there may be other gates. Call it on the gate's thread. */
public interface WorldLink {
    int MAX_MEMBERS_LISTED = 200;

    /** The maps with their players, and the first members. */
    Wire.Welcome.Builder describe();

    /** As {@link GateAdmission#holderOf}. */
    CompletableFuture<Optional<Identity>> holderOf(String name);

    /** As {@link GateAdmission#kick}. */
    CompletableFuture<List<String>> kick(KickFilter filter, Code code, String reason);
}
