package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** How a realm reaches a gate. No method blocks. */
public interface GateDoor {
    /** Call on the gate's thread. The ticket is good for one connection, for a short time. */
    void expect(ByteString ticket, Identity identity);

    /** Removes players and their units, voids their tickets, and gives their names. An owner is never removed. */
    CompletableFuture<List<String>> expel(Predicate<Identity> unwanted, Code code, String reason);

    CompletableFuture<List<Wire.Welcome.Member>> members();

    /** How many are in the world, those who are away too. */
    int population();

    /** Call on the gate's thread. Whether it is turning newcomers away, since it cannot keep up. */
    boolean isOverloaded();
}
