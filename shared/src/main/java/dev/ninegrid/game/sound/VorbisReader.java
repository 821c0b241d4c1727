package dev.ninegrid.game.sound;

import de.jarnbjo.vorbis.VorbisStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Vorbis one packet at a time. It stops at the file's exact length, before the padding of the last packet, so
 * that a loop has no gap.
 */
final class VorbisReader implements SampleReader {
    /** The sound ends after this many packets that cannot be decoded, so that a bad file takes little time. */
    private static final int MAX_BAD_PACKETS = 100;

    private final VorbisFile file;
    private final VorbisStream decoder = new VorbisStream();
    private OggPacketReader packets;

    /** 16-bit and big-endian. */
    private ByteBuffer decoded = ByteBuffer.allocate(0);

    private long position;
    private int badPackets;
    private boolean primed;

    VorbisReader(VorbisFile file) throws SoundFormatException {
        this.file = file;
        packets = file.audioPackets();
        try {
            for (byte[] header : file.headers()) {
                decoder.processPacket(header);
            }
        } catch (IOException | RuntimeException malformed) {
            throw SoundFormatException.damaged("its Vorbis headers cannot be decoded");
        }
    }

    @Override
    public int read(float[] stereo) {
        boolean mono = file.channels() == 1;
        int wanted = (int) Math.min(stereo.length / 2, file.frames() - position);
        int count = 0;
        while (count < wanted && (decoded.hasRemaining() || decodeMore())) {
            float left = decoded.getShort() / 0x1p15f;
            stereo[2 * count] = left;
            stereo[2 * count + 1] = mono ? left : decoded.getShort() / 0x1p15f;
            count++;
        }
        position += count;
        return count;
    }

    private boolean decodeMore() {
        while (badPackets < MAX_BAD_PACKETS) {
            byte[] packet = packets.next();
            if (packet == null) {
                return false;
            }
            byte[] samples = decode(packet);
            // The first packet only provides the overlap for the second. After a rewind it overlaps the file's end.
            boolean audible = primed;
            primed = true;
            if (audible && samples != null && samples.length > 0) {
                decoded = ByteBuffer.wrap(samples);
                return true;
            }
        }
        return false;
    }

    private byte @Nullable [] decode(byte[] packet) {
        // An odd first byte marks a header, which would replace the headers that have been checked.
        if (packet.length == 0 || (packet[0] & 1) != 0) {
            badPackets++;
            return null;
        }
        try {
            return decoder.processPacket(packet);
        } catch (IOException | RuntimeException malformed) {
            badPackets++;
            return null;
        }
    }

    @Override
    public void rewind() {
        packets = file.audioPackets();
        decoded = ByteBuffer.allocate(0);
        position = 0;
        badPackets = 0;
        primed = false;
    }
}
