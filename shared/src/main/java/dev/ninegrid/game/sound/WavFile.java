package dev.ninegrid.game.sound;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** Uncompressed samples, as integers or floats. They are converted as they are read. */
public final class WavFile implements SoundFile {
    private static final int PCM = 1;
    private static final int FLOAT = 3;
    private static final int MP3 = 0x55;
    private static final int EXTENSIBLE = 0xfffe;
    private static final int CHUNK_HEADER_BYTES = 8;
    private static final int FORMAT_BYTES = 16;

    /** Where an extensible format keeps the real encoding. */
    private static final int SUBFORMAT_OFFSET = 24;

    /** A program that writes to a pipe cannot go back to fill in the size, and leaves one at least this large. */
    private static final long UNKNOWN_SIZE = 0x7ff0_0000L;

    private final Format format;
    private final ByteBuffer samples;

    private record Format(int encoding, int channels, int sampleRate, int sampleBytes) {
        int frameBytes() {
            return channels * sampleBytes;
        }
    }

    private WavFile(Format format, ByteBuffer samples) {
        this.format = format;
        this.samples = samples.slice().order(LITTLE_ENDIAN);
    }

    /** @param samples little-endian, from the buffer's position to its limit */
    static WavFile of16Bit(int channels, int sampleRate, ByteBuffer samples) {
        return new WavFile(new Format(PCM, channels, sampleRate, Short.BYTES), samples);
    }

    static WavFile parse(byte[] file) throws SoundFormatException {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
        Format format = null;
        ByteBuffer data = null;
        int at = 12;
        while (format == null || data == null) {
            int body = at + CHUNK_HEADER_BYTES;
            if (body > file.length) {
                throw SoundFormatException.truncated();
            }
            boolean isData = SoundFiles.hasText(file, at, "data");
            long size = Integer.toUnsignedLong(bytes.getInt(at + 4));
            if (isData && size >= UNKNOWN_SIZE) {
                size = (long) file.length - body;
            } else if (size > file.length - body) {
                throw SoundFormatException.truncated();
            }
            if (isData) {
                data = bytes.slice(body, (int) size);
            } else if (SoundFiles.hasText(file, at, "fmt ")) {
                format = parseFormat(bytes.slice(body, (int) size).order(LITTLE_ENDIAN));
            }
            at = body + (int) size;
            // A chunk of odd size is padded with a zero, but some programs leave the padding out.
            if (size % 2 == 1 && at < file.length && file[at] <= ' ') {
                at++;
            }
        }
        return new WavFile(format, data);
    }

    private static Format parseFormat(ByteBuffer chunk) throws SoundFormatException {
        if (chunk.limit() < FORMAT_BYTES) {
            throw SoundFormatException.damaged("its format chunk is too short");
        }
        int encoding = chunk.getChar(0);
        if (encoding == EXTENSIBLE && chunk.limit() >= SUBFORMAT_OFFSET + 2) {
            encoding = chunk.getChar(SUBFORMAT_OFFSET);
        }
        if (encoding != PCM && encoding != FLOAT) {
            throw SoundFormatException.unsupported(
                    encoding == MP3 ? "MP3 inside a WAV file" : "a compressed WAV file, such as ADPCM or mu-law");
        }
        int channels = chunk.getChar(2);
        int sampleRate = chunk.getInt(4);
        SoundFiles.checkLayout(channels, sampleRate);
        int bits = chunk.getChar(14);
        // Samples may be padded, such as 24 bits in four bytes. The padding is in the low bits.
        int sampleBytes = Math.max((bits + 7) / 8, chunk.getChar(12) / channels);
        boolean known = encoding == FLOAT
                ? sampleBytes == Float.BYTES || sampleBytes == Double.BYTES
                : sampleBytes >= 1 && sampleBytes <= Integer.BYTES;
        if (!known) {
            throw new SoundFormatException("has samples of %d bits. Export it with 16.".formatted(sampleBytes * 8));
        }
        return new Format(encoding, channels, sampleRate, sampleBytes);
    }

    @Override
    public int sampleRate() {
        return format.sampleRate();
    }

    @Override
    public int channels() {
        return format.channels();
    }

    @Override
    public long frames() {
        return samples.limit() / format.frameBytes();
    }

    @Override
    public WavFile decompressed() {
        return this;
    }

    @Override
    public byte[] withoutMetadata() {
        int size = (int) frames() * format.frameBytes();
        ByteBuffer out = ByteBuffer.allocate(44 + size + size % 2).order(LITTLE_ENDIAN);
        return out.put("RIFF".getBytes(US_ASCII))
                .putInt(out.capacity() - CHUNK_HEADER_BYTES)
                .put("WAVEfmt ".getBytes(US_ASCII))
                .putInt(FORMAT_BYTES)
                .putShort((short) format.encoding())
                .putShort((short) format.channels())
                .putInt(format.sampleRate())
                .putInt(format.sampleRate() * format.frameBytes())
                .putShort((short) format.frameBytes())
                .putShort((short) (format.sampleBytes() * 8))
                .put("data".getBytes(US_ASCII))
                .putInt(size)
                .put(samples.slice(0, size))
                .array();
    }

    @Override
    public SampleReader newReader() {
        return new SampleReader() {
            private int next;

            @Override
            public int read(float[] stereo) {
                int count = (int) Math.min(stereo.length / 2, frames() - next);
                for (int frame = 0; frame < count; frame++, next++) {
                    int at = next * format.frameBytes();
                    stereo[2 * frame] = sampleAt(at);
                    stereo[2 * frame + 1] = channels() == 1 ? stereo[2 * frame] : sampleAt(at + format.sampleBytes());
                }
                return count;
            }

            @Override
            public void rewind() {
                next = 0;
            }
        };
    }

    private float sampleAt(int at) {
        if (format.encoding() == FLOAT) {
            return SoundFiles.clamp(format.sampleBytes() == Float.BYTES ? samples.getFloat(at) : samples.getDouble(at));
        }
        return switch (format.sampleBytes()) {
            case 1 -> (Byte.toUnsignedInt(samples.get(at)) - 128) / 0x1p7f;
            case 2 -> samples.getShort(at) / 0x1p15f;
            case 3 -> ((samples.get(at + 2) << 16) | samples.getChar(at)) / 0x1p23f;
            default -> samples.getInt(at) / 0x1p31f;
        };
    }
}
