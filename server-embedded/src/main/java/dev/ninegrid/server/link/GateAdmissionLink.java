package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What the realm needs from the gates to admit players. No method blocks. */
public interface GateAdmissionLink {
    /**
     * Gives a gate a ticket, which is valid for one connection and a short time. Call on the control thread, where the
     * future also completes. The result is the gate's address, or empty if that is the realm's own. It fails if no gate
     * is open.
     */
    CompletableFuture<String> registerTicket(ByteString ticket, Identity identity);

    /** Disconnects the matching players, removes their units and revokes their tickets. The result is their names. */
    CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason);

    /**
     * The online player who has the name, or else a guest whose name looks like it. Call on the control thread, where
     * the future also completes.
     */
    CompletableFuture<Optional<Identity>> holderOf(String name);

    /** The number of players online, including those who are away. */
    int population();

    int capacity();

    /** Whether new players are refused, because of the player limit or load shedding. Call on the control thread. */
    boolean isFull();

    /** Whether logins should start slowly, because the gates are still warming up. Call on the control thread. */
    default boolean pacesLogins() {
        return false;
    }
}
