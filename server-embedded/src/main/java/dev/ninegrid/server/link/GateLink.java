package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;

/** How a zone reaches a gate. No method blocks. */
public interface GateLink {
    /** A gate that is far behind drops batches, and asks for snapshots when it sees the gap. */
    void deliver(FrameBatch batch);

    /** The seat has no unit any more, or never got one. */
    void release(int seat, Code code, String reason);

    void warn(int seat, String text);
}
