package dev.ninegrid.game.sound;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Ogg files beside this class are from oggenc. Each holds half a second of 440 Hz at half of full scale. */
class SoundFilesTest {
    private static byte[] ogg(String name) throws IOException {
        try (InputStream in = SoundFilesTest.class.getResourceAsStream(name + ".ogg")) {
            return in.readAllBytes();
        }
    }

    private static byte[] join(byte[]... parts) {
        var all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static byte[] text(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static byte[] chunk(String id, byte[] body) {
        return join(
                text(id),
                ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(body.length).array(),
                body);
    }

    private static byte[] format(int encoding, int channels, int rate, int bits, boolean extensible) {
        ByteBuffer body = ByteBuffer.allocate(extensible ? 40 : 16).order(LITTLE_ENDIAN);
        body.putShort((short) (extensible ? 0xfffe : encoding)).putShort((short) channels);
        body.putInt(rate).putInt(rate * channels * bits / 8);
        body.putShort((short) (channels * bits / 8)).putShort((short) bits);
        return chunk("fmt ", (extensible ? body.putShort(24, (short) encoding) : body).array());
    }

    private static byte[] wav(byte[]... chunks) {
        return chunk("RIFF", join(text("WAVE"), join(chunks)));
    }

    private static byte[] monoWav(int rate, int frames) {
        return wav(format(1, 1, rate, 8, false), chunk("data", new byte[frames]));
    }

    private static float[] readAll(SampleReader reader) {
        FloatBuffer all = FloatBuffer.allocate(100_000);
        var piece = new float[300];
        for (int frames = reader.read(piece); frames > 0; frames = reader.read(piece)) {
            all.put(piece, 0, 2 * frames);
        }
        return Arrays.copyOf(all.array(), all.position());
    }

    private static float[] decode(byte[] file) throws SoundFormatException {
        return readAll(SoundFiles.open(file).newReader());
    }

    private static void assertRefused(byte[] file, String cause) {
        String message = assertThrows(SoundFormatException.class, () -> SoundFiles.open(file))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 8, c060",
        "1, 16, 004000e0",
        "1, 24, 0000400000e0",
        "1, 32, 00000040000000e0",
        "3, 32, 0000003f000080be",
        "3, 64, 000000000000e03f000000000000d0bf"
    })
    void everyWavEncodingGivesTheSameSamples(int encoding, int bits, String hex) throws Exception {
        byte[] data = chunk("data", HexFormat.of().parseHex(hex));
        for (boolean extensible : new boolean[] {false, true}) {
            byte[] stereo = wav(format(encoding, 2, 48_000, bits, extensible), data);
            byte[] mono = wav(format(encoding, 1, 11_025, bits, extensible), data);

            assertArrayEquals(new float[] {0.5f, -0.25f}, decode(stereo));
            assertArrayEquals(decode(stereo), decode(SoundFiles.open(stereo).withoutMetadata()));
            assertArrayEquals(new float[] {0.5f, 0.5f, -0.25f, -0.25f}, decode(mono));
        }
    }

    @Test
    void wavFilesOpenAsProgramsReallyWriteThem() throws Exception {
        byte[] format = format(1, 1, 8_000, 16, false);
        byte[] data = chunk("data", new byte[] {0, 0x40});
        byte[] odd = chunk("LIST", text("Private"));
        byte[] piped = wav(format, text("data\377\377\377\377\0@"));
        byte[] tagged = join(text("ID3\4\0\0\0\0\0\2ab"), wav(format, data));

        for (byte[] file : new byte[][] {
            wav(odd, new byte[1], format, data), wav(format, odd, data), wav(data, format, odd), piped, tagged
        }) {
            assertArrayEquals(new float[] {0.5f, 0.5f}, decode(file));
            assertArrayEquals(wav(format, data), SoundFiles.open(file).withoutMetadata());
        }
    }

    @Test
    void floatsOutOfRangeAreClamped() throws Exception {
        ByteBuffer data = ByteBuffer.allocate(8).order(LITTLE_ENDIAN);
        data.putFloat(Float.NaN).putFloat(Float.NEGATIVE_INFINITY);

        assertArrayEquals(
                new float[] {0, -1}, decode(wav(format(3, 2, 8_000, 32, false), chunk("data", data.array()))));
    }

    @ParameterizedTest
    @CsvSource({"left-44100, 44100, 0", "mono-8000, 8000, 1"})
    void vorbisDecodesToItsExactLengthAndAgainAfterARewind(String name, int rate, int rightGain) throws Exception {
        SoundFile sound = SoundFiles.open(ogg(name));
        SampleReader reader = sound.newReader();
        float[] samples = readAll(reader);

        assertEquals(rate / 2, samples.length / 2);
        for (int frame = 0; frame < rate / 2; frame++) {
            double expected = 0.5 * Math.sin(2 * Math.PI * 440 * frame / rate);
            assertEquals(expected, samples[2 * frame], 0.05);
            assertEquals(expected * rightGain, samples[2 * frame + 1], 0.05);
        }
        reader.rewind();
        assertArrayEquals(samples, readAll(reader));
        assertArrayEquals(samples, readAll(sound.decompressed().newReader()), 1e-4f);
    }

    @Test
    void vorbisTagsAreRemoved() throws Exception {
        byte[] file = join(ogg("left-44100"), text("TAGPrivate Name"));
        byte[] sent = SoundFiles.open(file).withoutMetadata();

        assertFalse(new String(sent, ISO_8859_1).contains("Private"));
        assertArrayEquals(decode(file), decode(sent));
    }

    @Test
    void otherFormatsAreNamed() {
        assertRefused(text("\377\373\220\0"), "is MP3, which is not supported. Export it as Ogg Vorbis");
        assertRefused(text("ID3\4\0\0\0\0\0\0\0\0"), "is MP3");
        assertRefused(OggPage.ofHeader(text("OpusHead\1\2"), 1, 0), "is Ogg Opus");
        assertRefused(text("fLaC"), "is FLAC");
        assertRefused(text("version https://git-lfs.github.com/spec/v1"), "git lfs pull");
        assertRefused(wav(format(17, 1, 8_000, 4, false)), "ADPCM");
        assertRefused(wav(format(1, 6, 8_000, 16, true)), "has 6 channels");
        assertRefused(new byte[0], "is empty");
    }

    @Test
    void truncatedAndDamagedFilesAreRefused() throws Exception {
        byte[] ogg = ogg("mono-8000");
        for (byte[] whole : new byte[][] {ogg, monoWav(8_000, 100)}) {
            for (int length = 12; length < whole.length; length += 7) {
                byte[] cut = Arrays.copyOf(whole, length);
                assertThrows(SoundFormatException.class, () -> SoundFiles.open(cut));
            }
            assertRefused(Arrays.copyOf(whole, whole.length - 1), "is cut short");
        }
        assertRefused(join(ogg, ogg), "several streams");
        ogg[ogg.length - 9]++;
        assertRefused(ogg, "fails its checksum");
    }

    @Test
    void lengthsAreLimited() throws Exception {
        assertRefused(monoWav(8_000, 0), "no samples");
        assertRefused(monoWav(0, 1), "sample rate of 0");
        assertRefused(monoWav(1_000, 1_800_001), "longer than 30 minutes");
        var budget = new SoundEffectBudget();
        assertThrows(SoundFormatException.class, () -> budget.add(SoundFiles.open(monoWav(1_000, 30_001))));

        SoundFile large = SoundFiles.open(monoWav(48_000, 1 << 20));
        for (int count = 0; count < 64; count++) {
            budget.add(large);
        }
        assertThrows(SoundFormatException.class, () -> budget.add(large));
    }

    @Test
    void codebookThatClaimsGigabytesIsRefusedBeforeItIsAllocated() {
        byte[] setup = text("\5vorbis\0BCV\377\377\377\377\377");

        String message = assertThrows(SoundFormatException.class, () -> VorbisSetupCheck.check(setup))
                .getMessage();
        assertTrue(message.contains("past the limits"), message);
    }

    /** The checksums are made right again, so that the damage reaches the decoder. */
    @Test
    void corruptVorbisIsRefusedOrDecodesWithinRange() throws Exception {
        byte[] original = SoundFiles.open(ogg("mono-8000")).withoutMetadata();
        var random = new SplittableRandom(1);
        int decoded = 0;
        for (int round = 0; round < 150; round++) {
            var file = new ByteArrayOutputStream();
            byte[] bytes = original.clone();
            for (int at = 0, sequence = 0; at < bytes.length; sequence++) {
                var page = new OggPage(bytes, at);
                if (random.nextInt(3) == 0) {
                    bytes[random.nextInt(page.bodyStart(), page.end())] = (byte) random.nextInt();
                }
                file.writeBytes(page.renumbered(sequence));
                at = page.end();
            }
            try {
                for (float sample : decode(file.toByteArray())) {
                    assertTrue(Math.abs(sample) <= 1);
                }
                decoded++;
            } catch (SoundFormatException refused) {
                assertTrue(refused.getMessage().matches(".*[Ee]xport it.*"), refused.getMessage());
            }
        }
        assertTrue(decoded > 20 && decoded < 150, decoded + " decoded");
    }
}
