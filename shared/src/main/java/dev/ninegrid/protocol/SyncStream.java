package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;

/** A way in which a client is told of the world. */
public enum SyncStream {
    FRAMES,
    STATE;

    /** A choice that only a newer client knows counts as frames. */
    public boolean isIn(Wire.Streams streams) {
        return streams == Wire.Streams.BOTH || (this == STATE) == (streams == Wire.Streams.STATE);
    }
}
