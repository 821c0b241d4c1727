package dev.ninegrid.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ninegrid.protocol.wire.Tape.Head;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The framing of a recording's file, which its writer and its reader share. */
final class RecordingFormat {
    static final byte[] MAGIC = "NINEGRID RECORDING\n".getBytes(US_ASCII);
    static final int VERSION = 2;

    /** Version 1 lacks only the parts with checkpoints and steps. */
    static final int OLDEST_VERSION = 1;

    private static final int MAX_HEAD_BYTES = 1024 * 1024;
    /** The size limit of one part, and of one segment or file after decompression. */
    static final int MAX_BYTES = 256 * 1024 * 1024;

    private RecordingFormat() {}

    static int crcOf(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    /**
     * Writes a part. The header's length is written twice, so that a corrupt length is not mistaken for a truncated
     * file.
     */
    static void write(DataOutputStream out, Head.Builder head, byte[] body) throws IOException {
        byte[] bytes = head.setLength(body.length).setCrc(crcOf(body)).build().toByteArray();
        out.writeInt(bytes.length);
        out.writeInt(~bytes.length);
        out.writeInt(crcOf(bytes));
        out.write(bytes);
        out.write(body);
        out.flush();
    }

    /** Reads a part's header. Returns null if it is corrupt. */
    static @Nullable Head readHead(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (in.readInt() != ~length || length < 0 || length > MAX_HEAD_BYTES) {
            return null;
        }
        int crc = in.readInt();
        byte[] bytes = readExactly(in, length);
        Head head = crc == crcOf(bytes) ? Head.parseFrom(bytes) : null;
        return head == null || head.getLength() < 0 || head.getLength() > MAX_BYTES ? null : head;
    }

    static byte[] readExactly(DataInputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    static int sizeOf(Head head) {
        return 3 * Integer.BYTES + head.getSerializedSize();
    }
}
