package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.List;

/** How a zone reaches a gate. No method blocks. */
public interface GateLink {
    /** A gate that is far behind drops batches, and asks for snapshots when it sees the gap. */
    void deliver(FrameBatch batch);

    /** The seat has no unit any more, or never got one. */
    void release(int seat, Code code, String reason);

    /** The seat is in this zone from its next batch on, which begins an epoch for it. */
    void attach(int seat, int zone);

    /** The seat is between zones, and no batch is for it. */
    void detach(int seat);

    /** It keeps its order with the batches, and is never dropped. */
    void tell(int seat, Wire.ServerMessage message);

    /**
     * The gate adds what only it knows, and drops the report if the link has no room.
     *
     * @param connections of the report's clients, in their order
     */
    void report(int seat, Wire.ZoneReport report, List<ConnectionRef> connections);

    /** Follows the batch that carried out the click. */
    void trace(int seat, Wire.ClickTrace trace, long arrivedNanos);

    /** Breaks the seat's connection, as a network would. */
    void dropConnection(int seat);
}
