package dev.ninegrid.game.sound;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** An Ogg file that holds one Vorbis stream. */
final class VorbisFile implements SoundFile {
    private static final int IDENTIFICATION_BYTES = 30;
    private static final int CHANNELS = 11;
    private static final int SAMPLE_RATE = 12;
    private static final int BLOCK_SIZES = 28;
    private static final int MIN_BLOCK_BITS = 6;
    private static final int MAX_BLOCK_BITS = 13;

    /** A comment header with no vendor and no tags. The decoder gets it in place of the file's own. */
    private static final String NO_COMMENTS = "\3vorbis\0\0\0\0\0\0\0\0\1";

    private final byte[] file;
    private final int audioStart;
    private final int audioEnd;
    private final long frames;
    private final byte[] identification;
    private final byte[] setup;

    private VorbisFile(byte[] file, int audioEnd, long frames) throws SoundFormatException {
        this.file = file;
        this.audioEnd = audioEnd;
        this.frames = frames;
        var packets = new OggPacketReader(file, 0, audioEnd);
        identification = header(packets, "\1vorbis");
        header(packets, "\3vorbis");
        setup = header(packets, "\5vorbis");
        audioStart = packets.nextPageStart();
    }

    static VorbisFile parse(byte[] file) throws SoundFormatException {
        OggPage first = OggPage.verified(file, 0);
        requireVorbis(file, first.bodyStart());
        OggPage page = first;
        long frames = 0;
        // Whatever follows the last page is ignored, unless it is another stream.
        while (page.isLast() ? SoundFiles.hasText(file, page.end(), "OggS") : page.end() < file.length) {
            boolean ended = page.isLast();
            page = OggPage.verified(file, page.end());
            if (ended || page.serial() != first.serial()) {
                throw new SoundFormatException("holds several streams. Export it again as a single track.");
            }
            frames = Math.max(frames, page.granule());
        }
        var sound = new VorbisFile(file, page.end(), frames);
        sound.checkHeaders();
        return sound;
    }

    private static void requireVorbis(byte[] file, int firstPacket) throws SoundFormatException {
        if (SoundFiles.hasText(file, firstPacket, "OpusHead")) {
            throw SoundFormatException.unsupported("Ogg Opus");
        } else if (SoundFiles.hasText(file, firstPacket + 1, "FLAC")) {
            throw SoundFormatException.unsupported("Ogg FLAC");
        } else if (!SoundFiles.hasText(file, firstPacket, "\1vorbis")) {
            throw SoundFormatException.unsupported("an Ogg file of video or of another codec than Vorbis");
        }
    }

    private static byte[] header(OggPacketReader packets, String signature) throws SoundFormatException {
        byte[] packet = packets.next();
        if (packet == null) {
            throw SoundFormatException.truncated();
        }
        if (!SoundFiles.hasText(packet, 0, signature)) {
            throw SoundFormatException.damaged("a Vorbis header is missing");
        }
        return packet;
    }

    private void checkHeaders() throws SoundFormatException {
        if (identification.length != IDENTIFICATION_BYTES || setup.length > OggPage.MAX_PACKET_BYTES) {
            throw SoundFormatException.damaged("a Vorbis header has the wrong size");
        }
        SoundFiles.checkLayout(channels(), sampleRate());
        int shortBits = identification[BLOCK_SIZES] & 0xf;
        int longBits = (identification[BLOCK_SIZES] >> 4) & 0xf;
        if (shortBits < MIN_BLOCK_BITS || shortBits > longBits || longBits > MAX_BLOCK_BITS) {
            throw SoundFormatException.damaged("its block sizes are out of range");
        }
        VorbisSetupCheck.check(setup);
    }

    @Override
    public int sampleRate() {
        return ByteBuffer.wrap(identification).order(LITTLE_ENDIAN).getInt(SAMPLE_RATE);
    }

    @Override
    public int channels() {
        return Byte.toUnsignedInt(identification[CHANNELS]);
    }

    @Override
    public long frames() {
        return frames;
    }

    List<byte[]> headers() {
        return List.of(identification, NO_COMMENTS.getBytes(US_ASCII), setup);
    }

    OggPacketReader audioPackets() {
        return new OggPacketReader(file, audioStart, audioEnd);
    }

    @Override
    public SampleReader newReader() throws SoundFormatException {
        return new VorbisReader(this);
    }

    @Override
    public WavFile decompressed() throws SoundFormatException {
        SampleReader reader = newReader();
        int channels = channels();
        ByteBuffer samples = ByteBuffer.allocate(Math.toIntExact(frames * channels * Short.BYTES))
                .order(LITTLE_ENDIAN);
        var stereo = new float[4_096];
        for (int count = reader.read(stereo); count > 0; count = reader.read(stereo)) {
            for (int at = 0; at < 2 * count; at += 2 / channels) {
                samples.putShort((short) Math.round(stereo[at] * Short.MAX_VALUE));
            }
        }
        return WavFile.of16Bit(channels, sampleRate(), samples.flip());
    }

    @Override
    public byte[] withoutMetadata() {
        var out = new ByteArrayOutputStream(file.length);
        int serial = new OggPage(file, 0).serial();
        int sequence = 0;
        for (byte[] header : headers()) {
            out.writeBytes(OggPage.ofHeader(header, serial, sequence++));
        }
        int at = audioStart;
        while (at < audioEnd) {
            var page = new OggPage(file, at);
            out.writeBytes(page.renumbered(sequence++));
            at = page.end();
        }
        return out.toByteArray();
    }
}
