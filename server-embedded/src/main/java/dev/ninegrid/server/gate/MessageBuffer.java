package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.util.Arrays;

/**
 * A reusable buffer for one protobuf message that is made of encoded parts. The message is built from the inside out:
 * first the parts, and then the tags and lengths in front of them.
 */
final class MessageBuffer {
    /** Room for one tag and two lengths. */
    private static final int HEADROOM = 15;

    private static final int TAG_TYPE_BITS = 3;

    private byte[] bytes = new byte[64];
    private int start = HEADROOM;
    private int end = HEADROOM;

    void clear() {
        start = HEADROOM;
        end = HEADROOM;
    }

    void append(ByteString part) {
        int at = extend(part.size());
        part.copyTo(bytes, at);
    }

    void append(MessageBuffer other) {
        int at = extend(other.length());
        System.arraycopy(other.bytes, other.start, bytes, at, other.length());
    }

    private int extend(int count) {
        if (end + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, end + count));
        }
        end += count;
        return end - count;
    }

    /** Makes the content the value of a length-delimited field. */
    void wrapInField(int field) {
        prependLength();
        prepend((field << TAG_TYPE_BITS) | WireFormat.WIRETYPE_LENGTH_DELIMITED);
    }

    void prependLength() {
        prepend(length());
    }

    private void prepend(int varint) {
        start -= CodedOutputStream.computeUInt32SizeNoTag(varint);
        int at = start;
        int rest = varint;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes[at++] = (byte) (rest | 0x80);
        }
        bytes[at] = (byte) rest;
    }

    byte[] array() {
        return bytes;
    }

    int start() {
        return start;
    }

    int length() {
        return end - start;
    }
}
