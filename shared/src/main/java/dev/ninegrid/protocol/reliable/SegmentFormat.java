package dev.ninegrid.protocol.reliable;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.DatagramCipher;

/**
 * The layout of a segment in a datagram, and the limits that both ends rely on.
 *
 * <pre>
 * flags (1 byte) | low bits of the offset (3 bytes) | count of repeated bytes (2 bytes, if flagged) | stream bytes
 * </pre>
 */
public final class SegmentFormat {
    /** The most that a datagram holds before it is sealed. */
    public static final int MAX_BYTES = Protocol.MAX_DATAGRAM_BYTES - DatagramCipher.SERVER_OVERHEAD;

    static final int HEADER_BYTES = 4;
    static final int HEADER_BYTES_WITH_REPEATS = 6;
    static final int HAS_REPEATS = 1;

    /** The most bytes that may be unacknowledged. */
    static final int WINDOW_BYTES = 64 * 1024;

    /** A longer message goes by TCP, whose congestion control paces it. It includes the length prefix. */
    static final int MAX_MESSAGE_BYTES = 16 * 1024;

    static final int MAX_REPEATS = 12;

    /** No protobuf message starts with a lower byte, since that would be the tag of field 0. */
    private static final int FIRST_PROTOBUF_TAG = 8;

    private SegmentFormat() {}

    /** Whether a decrypted datagram is a segment, and not a {@code ServerMessage}. */
    public static boolean isSegment(byte[] datagram, int length) {
        return length > 0 && Byte.toUnsignedInt(datagram[0]) < FIRST_PROTOBUF_TAG;
    }

    /** Returns the header's length. */
    static int writeHeader(byte[] datagram, long offset, int repeatedBytes) {
        datagram[0] = (byte) (repeatedBytes > 0 ? HAS_REPEATS : 0);
        datagram[1] = (byte) (offset >> 16);
        datagram[2] = (byte) (offset >> 8);
        datagram[3] = (byte) offset;
        if (repeatedBytes == 0) {
            return HEADER_BYTES;
        }
        datagram[4] = (byte) (repeatedBytes >> 8);
        datagram[5] = (byte) repeatedBytes;
        return HEADER_BYTES_WITH_REPEATS;
    }

    static int headerBytes(byte[] datagram) {
        return (datagram[0] & HAS_REPEATS) == 0 ? HEADER_BYTES : HEADER_BYTES_WITH_REPEATS;
    }

    /** Returns the offset nearest to {@code expected} that has the datagram's low 24 bits. */
    static long offset(byte[] datagram, long expected) {
        int low = (datagram[1] & 0xFF) << 16 | (datagram[2] & 0xFF) << 8 | (datagram[3] & 0xFF);
        return expected + ((low - (int) expected) << Byte.SIZE >> Byte.SIZE);
    }

    /** How many of the segment's bytes were sent before. */
    public static int repeatedBytes(byte[] datagram) {
        return (datagram[0] & HAS_REPEATS) == 0 ? 0 : (datagram[4] & 0xFF) << 8 | (datagram[5] & 0xFF);
    }
}
