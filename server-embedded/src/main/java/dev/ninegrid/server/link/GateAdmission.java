package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** How a realm reaches the gates. No method blocks. */
public interface GateAdmission {
    /**
     * Call on the gate's thread. The ticket is good for one connection, for a short time. It completes on that thread
     * with the gate's address, which is empty for the realm's own, and fails if no gate is open.
     */
    CompletableFuture<String> registerTicket(ByteString ticket, Identity identity);

    /** Removes players and their units, voids their tickets, and gives their names. */
    CompletableFuture<List<String>> kick(KickFilter filter, Code code, String reason);

    /** Call on the gate's thread, where it completes too. See {@link PlayerNameIndex#holderOf}. */
    CompletableFuture<Optional<Identity>> holderOf(String name);

    /** How many are in the world, those who are away too. */
    int population();

    int capacity();

    /** Call on the gate's thread. Whether newcomers are turned away for want of room, or of time. */
    boolean isFull();
}
