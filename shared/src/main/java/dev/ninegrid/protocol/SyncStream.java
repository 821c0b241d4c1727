package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;

/** One of the two streams in which the server sends the world: frame sync or state sync. */
public enum SyncStream {
    FRAMES,
    STATE;

    /** Whether the streams include this one. An unknown value from a newer client counts as frame sync. */
    public boolean isIn(Wire.Streams streams) {
        return streams == Wire.Streams.BOTH || (this == STATE) == (streams == Wire.Streams.STATE);
    }
}
