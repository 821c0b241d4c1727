package dev.ninegrid.fx.audio;

import java.io.IOException;
import java.io.OutputStream;

/** Where the mixer's samples go. */
interface AudioDevice {
    /**
     * Opens a stream of the mixer's format. A write blocks until the device has room, which paces the mixer, and throws
     * if the device has gone.
     */
    OutputStream open() throws IOException;
}
