package dev.ninegrid.game.sound;

import com.jcraft.jogg.Packet;
import com.jcraft.jorbis.Block;
import com.jcraft.jorbis.Comment;
import com.jcraft.jorbis.DspState;
import com.jcraft.jorbis.Info;

/**
 * Decodes Vorbis one packet at a time. It stops at the file's exact length, before the padding of the last packet, so
 * that a loop has no gap.
 */
final class VorbisReader implements SampleReader {
    /** The sound ends after this many packets that cannot be decoded, so that a bad file takes little time. */
    private static final int MAX_BAD_PACKETS = 100;

    private final VorbisFile file;
    private final DspState decoder = new DspState();
    private final Block block = new Block(decoder);

    // The decoder's out-parameters: its array of channels, and where the samples start in each.
    private final float[][][] channels = new float[1][][];
    private final int[] starts = new int[2];

    private OggPacketReader packets;
    private long position;
    private int badPackets;
    private boolean primed;

    VorbisReader(VorbisFile file) throws SoundFormatException {
        this.file = file;
        packets = file.audioPackets();
        if (!readHeaders()) {
            throw SoundFormatException.damaged("its Vorbis headers cannot be decoded");
        }
    }

    private boolean readHeaders() {
        var info = new Info();
        var comment = new Comment();
        try {
            for (byte[] header : file.headers()) {
                Packet packet = packetOf(header);
                packet.b_o_s = 1;
                if (info.synthesis_headerin(comment, packet) < 0) {
                    return false;
                }
            }
            return decoder.synthesis_init(info) == 0;
        } catch (RuntimeException malformed) {
            return false;
        }
    }

    private static Packet packetOf(byte[] bytes) {
        var packet = new Packet();
        packet.packet_base = bytes;
        packet.bytes = bytes.length;
        packet.granulepos = -1;
        return packet;
    }

    @Override
    public int read(float[] stereo) {
        int wanted = (int) Math.min(stereo.length / 2, file.frames() - position);
        int count = wanted == 0 ? 0 : Math.min(wanted, awaitFrames());
        int right = file.channels() - 1;
        for (int frame = 0; frame < count; frame++) {
            stereo[2 * frame] = SoundFiles.clamp(channels[0][0][starts[0] + frame]);
            stereo[2 * frame + 1] = SoundFiles.clamp(channels[0][right][starts[right] + frame]);
        }
        decoder.synthesis_read(count);
        position += count;
        return count;
    }

    /** Decodes until there are frames, and returns their number. It is 0 at the end. */
    private int awaitFrames() {
        while (badPackets < MAX_BAD_PACKETS) {
            int frames = decoder.synthesis_pcmout(channels, starts);
            if (primed && frames > 0) {
                return frames;
            }
            byte[] packet = packets.next();
            if (packet == null) {
                return 0;
            }
            if (!decode(packet)) {
                badPackets++;
            } else if (!primed) {
                // The first packet only provides the overlap for the second. After a rewind it overlaps the file's end.
                decoder.synthesis_read(decoder.synthesis_pcmout(channels, starts));
                primed = true;
            }
        }
        return 0;
    }

    private boolean decode(byte[] packet) {
        try {
            return block.synthesis(packetOf(packet)) == 0 && decoder.synthesis_blockin(block) == 0;
        } catch (RuntimeException malformed) {
            return false;
        }
    }

    @Override
    public void rewind() {
        packets = file.audioPackets();
        position = 0;
        badPackets = 0;
        primed = false;
    }
}
