package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The whole world, as admin orders act on it. No method blocks, and any thread may call them. */
public interface AdminTarget {
    /** Whether it can list the players and the nodes. In a cluster, only the coordinator's node can. */
    boolean canListPlayers();

    /** Empty for a server that runs alone. */
    Optional<String> nodeName();

    /** As {@link GateAdmissionLink#kick}. */
    CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason);

    CompletableFuture<List<Wire.Welcome.Member>> members();

    /** One line of JSON, with the nodes and the zones of a cluster; nothing for a server that runs alone. */
    CompletableFuture<List<String>> describeCluster();
}
