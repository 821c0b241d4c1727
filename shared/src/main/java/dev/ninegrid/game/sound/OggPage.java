package dev.ninegrid.game.sound;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One page of an Ogg file. It has a header, a table of segment sizes and the segments. A segment shorter than {@link
 * #FULL_SEGMENT} ends a packet.
 */
final class OggPage {
    static final int FULL_SEGMENT = 255;

    /** The longest packet that one page can hold. */
    static final int MAX_PACKET_BYTES = FULL_SEGMENT * FULL_SEGMENT - 1;

    private static final int FLAGS = 5;
    private static final int GRANULE = 6;
    private static final int SERIAL = 14;
    private static final int SEQUENCE = 18;
    private static final int CHECKSUM = 22;
    private static final int SEGMENT_COUNT = 26;
    private static final int HEADER_BYTES = 27;
    private static final int FIRST_FLAG = 2;
    private static final int LAST_FLAG = 4;

    /** Ogg's CRC is not bit-reversed as that of {@link java.util.zip.CRC32} is. */
    private static final int[] CRC_TABLE =
            IntStream.range(0, 256).map(OggPage::crcOfByte).toArray();

    private final ByteBuffer file;
    private final int start;
    private final int end;

    /** Trusts that a whole page starts there. */
    OggPage(byte[] file, int start) {
        this.file = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
        this.start = start;
        int size = 0;
        for (int segment = 0; segment < segments(); segment++) {
            size += segmentSize(segment);
        }
        end = bodyStart() + size;
    }

    /** Checks that the page is whole and has the right checksum. */
    static OggPage verified(byte[] file, int start) throws SoundFormatException {
        if (start + HEADER_BYTES > file.length
                || start + HEADER_BYTES + Byte.toUnsignedInt(file[start + SEGMENT_COUNT]) > file.length) {
            throw SoundFormatException.truncated();
        }
        var page = new OggPage(file, start);
        if (page.end > file.length) {
            throw SoundFormatException.truncated();
        }
        if (!SoundFiles.hasText(file, start, "OggS")
                || checksumOf(file, start, page.end) != page.file.getInt(start + CHECKSUM)) {
            throw SoundFormatException.damaged("the page at byte " + start + " fails its checksum");
        }
        return page;
    }

    /** Builds a page that holds one header packet, of at most {@link #MAX_PACKET_BYTES}. */
    static byte[] ofHeader(byte[] packet, int serial, int sequence) {
        int segments = packet.length / FULL_SEGMENT + 1;
        ByteBuffer page =
                ByteBuffer.allocate(HEADER_BYTES + segments + packet.length).order(LITTLE_ENDIAN);
        page.put("OggS".getBytes(US_ASCII))
                .put(FLAGS, (byte) (sequence == 0 ? FIRST_FLAG : 0))
                .putInt(SERIAL, serial)
                .position(SEGMENT_COUNT)
                .put((byte) segments);
        for (int segment = 0; segment < segments; segment++) {
            page.put((byte) Math.min(FULL_SEGMENT, packet.length - segment * FULL_SEGMENT));
        }
        return numbered(page.put(packet).array(), sequence);
    }

    /** A copy of this page with another sequence number. */
    byte[] renumbered(int sequence) {
        return numbered(Arrays.copyOfRange(file.array(), start, end), sequence);
    }

    private static byte[] numbered(byte[] page, int sequence) {
        ByteBuffer fields = ByteBuffer.wrap(page).order(LITTLE_ENDIAN).putInt(SEQUENCE, sequence);
        return fields.putInt(CHECKSUM, checksumOf(page, 0, page.length)).array();
    }

    private static int checksumOf(byte[] bytes, int start, int end) {
        int crc = 0;
        for (int at = start; at < end; at++) {
            int next = at >= start + CHECKSUM && at < start + SEGMENT_COUNT ? 0 : bytes[at];
            crc = (crc << 8) ^ CRC_TABLE[((crc >>> 24) ^ next) & 0xff];
        }
        return crc;
    }

    private static int crcOfByte(int value) {
        int crc = value << 24;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
        }
        return crc;
    }

    boolean isLast() {
        return (file.get(start + FLAGS) & LAST_FLAG) != 0;
    }

    /** The number of frames up to the last packet that ends on this page; -1 if none does. */
    long granule() {
        return file.getLong(start + GRANULE);
    }

    int serial() {
        return file.getInt(start + SERIAL);
    }

    int segments() {
        return Byte.toUnsignedInt(file.get(start + SEGMENT_COUNT));
    }

    int segmentSize(int segment) {
        return Byte.toUnsignedInt(file.get(start + HEADER_BYTES + segment));
    }

    int bodyStart() {
        return start + HEADER_BYTES + segments();
    }

    int end() {
        return end;
    }
}
