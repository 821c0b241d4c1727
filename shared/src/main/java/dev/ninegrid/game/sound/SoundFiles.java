package dev.ninegrid.game.sound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** Recognises a sound file's format, and enforces the limits on one file. */
public final class SoundFiles {
    public static final int MAX_BYTES = 64 << 20;
    public static final int MAX_MUSIC_SECONDS = 30 * 60;

    private static final int MIN_RATE = 1_000;
    private static final int MAX_RATE = 384_000;
    private static final int ID3_HEADER_BYTES = 10;

    private SoundFiles() {}

    /** Checks the file's structure without decoding it. The result keeps the array, which must not change. */
    public static SoundFile open(byte[] content) throws SoundFormatException {
        if (content.length > MAX_BYTES) {
            throw new SoundFormatException(
                    "is larger than %d MB. Shorten it, or export it as Ogg Vorbis.".formatted(MAX_BYTES >> 20));
        }
        boolean tagged = content.length > ID3_HEADER_BYTES && hasText(content, 0, "ID3");
        byte[] file = tagged ? afterId3Tag(content) : content;
        SoundFile sound;
        if (hasText(file, 0, "RIFF") && hasText(file, 8, "WAVE")) {
            sound = WavFile.parse(file);
        } else if (hasText(file, 0, "OggS")) {
            sound = VorbisFile.parse(file);
        } else {
            throw unknownFormat(file, tagged);
        }
        if (sound.frames() <= 0) {
            throw new SoundFormatException("holds no samples. Export it again.");
        }
        if (sound.seconds() > MAX_MUSIC_SECONDS) {
            throw new SoundFormatException("is longer than %d minutes. Shorten it.".formatted(MAX_MUSIC_SECONDS / 60));
        }
        return sound;
    }

    /** Some taggers put an ID3 tag in front of any kind of file. Its size has seven bits in each byte. */
    private static byte[] afterId3Tag(byte[] content) {
        int size = 0;
        for (int at = 6; at < ID3_HEADER_BYTES; at++) {
            size = (size << 7) | (content[at] & 0x7f);
        }
        return Arrays.copyOfRange(content, Math.min(content.length, ID3_HEADER_BYTES + size), content.length);
    }

    private static SoundFormatException unknownFormat(byte[] file, boolean tagged) {
        if (hasText(file, 0, "version https://git-lfs")) {
            return new SoundFormatException("is only a Git LFS pointer. Run 'git lfs pull'.");
        } else if (hasText(file, 0, "fLaC")) {
            return SoundFormatException.unsupported("FLAC");
        } else if (hasText(file, 4, "ftyp")) {
            return SoundFormatException.unsupported("MP4 audio");
        } else if (hasText(file, 0, "FORM")) {
            return SoundFormatException.unsupported("AIFF");
        } else if (hasText(file, 0, "MThd")) {
            return SoundFormatException.unsupported("MIDI");
        } else if (hasText(file, 0, "RIFX") || hasText(file, 0, "RF64")) {
            return SoundFormatException.unsupported("a big-endian or 64-bit WAV file");
        } else if (tagged || (file.length > 1 && file[0] == (byte) 0xff && (file[1] & 0xe0) == 0xe0)) {
            return SoundFormatException.unsupported("MP3");
        }
        return new SoundFormatException(
                (file.length == 0 ? "is empty" : "is not a sound file") + ". Export it as Ogg Vorbis or WAV.");
    }

    static void checkLayout(int channels, int sampleRate) throws SoundFormatException {
        if (channels < 1 || channels > 2) {
            throw new SoundFormatException("has %d channels. Export it as mono or stereo.".formatted(channels));
        }
        if (sampleRate < MIN_RATE || sampleRate > MAX_RATE) {
            throw new SoundFormatException("has a sample rate of %d Hz. Export it at %d to %d Hz, such as 44100."
                    .formatted(Integer.toUnsignedLong(sampleRate), MIN_RATE, MAX_RATE));
        }
    }

    /** Floats in a file can have any value, and one NaN or infinity would silence the whole mix. */
    static float clamp(double sample) {
        return Double.isNaN(sample) ? 0 : (float) Math.max(-1, Math.min(1, sample));
    }

    static boolean hasText(byte[] bytes, int at, String text) {
        byte[] wanted = text.getBytes(ISO_8859_1);
        return at + wanted.length <= bytes.length
                && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
    }
}
