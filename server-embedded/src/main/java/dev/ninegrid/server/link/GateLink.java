package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import java.util.List;

/** How zones and the directory send to a gate's connections. No method blocks, and any thread may call them. */
public interface GateLink {
    /** Sends a frame. A gate that is far behind drops batches, and asks for snapshots when it sees the gap. */
    void deliver(FrameBatch batch);

    /** Closes a connection that has lost its unit or never got one. The gate then forgets it. */
    void release(int connectionId, Code code, UserMessage reason);

    /** The connection is in this zone from the next batch on, which begins a sync epoch for it. */
    void attach(int connectionId, int zone);

    /** The connection is between zones, and gets no batches. */
    void detach(int connectionId);

    /** Sends a message. It stays in order with the batches, and is never dropped. */
    void tell(int connectionId, Wire.ServerMessage message);

    /**
     * Sends a zone report to a debugger. The gate adds its own connection statistics, and drops the report if the
     * debugger's socket is backed up.
     *
     * @param connections those of the report's clients, in the same order
     */
    void report(int connectionId, Wire.ZoneReport report, List<ConnectionRef> connections);

    /** Sends a click's timings, after the batch that carried out the click. */
    void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos);

    /** Drops the connection without a message, as a network failure would. */
    void dropConnection(int connectionId);
}
