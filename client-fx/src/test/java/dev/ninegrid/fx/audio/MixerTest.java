package dev.ninegrid.fx.audio;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.game.sound.SoundFiles;
import dev.ninegrid.game.sound.WavFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MixerTest {
    private final Mixer mixer = new Mixer();

    private static WavFile sound(int rate, double seconds, DoubleUnaryOperator wave) throws Exception {
        int frames = (int) (rate * seconds);
        ByteBuffer samples = ByteBuffer.allocate(2 * frames);
        for (int frame = 0; frame < frames; frame++) {
            samples.putShort((short) Math.round(wave.applyAsDouble((double) frame / rate) * Short.MAX_VALUE));
        }
        var file = new ByteArrayOutputStream();
        var format = new AudioFormat(rate, 16, 1, true, true);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(samples.array()), format, frames),
                AudioFileFormat.Type.WAVE,
                file);
        return SoundFiles.open(file.toByteArray()).decompressed();
    }

    /** A constant level makes it easy to count the voices in a mix. */
    private static WavFile level(double level) throws Exception {
        return sound(8_000, 1, time -> level);
    }

    private static double tone(double time) {
        return 0.5 * Math.sin(2 * Math.PI * 200 * time);
    }

    private void play(WavFile sound, double gain) {
        mixer.play(new EffectVoices.Request(sound, gain, 0));
    }

    private void playMusic(WavFile sound) {
        mixer.playMusic(sound.newReader(), sound.sampleRate(), 1);
    }

    /** The left channel. */
    private double[] mix(double seconds) {
        var samples = new double[(int) Math.ceil(seconds / Mixer.BLOCK_SECONDS) * Mixer.BLOCK_FRAMES];
        ByteBuffer block = ByteBuffer.allocate(Mixer.BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int frame = 0; frame < samples.length; frame++) {
            if (frame % Mixer.BLOCK_FRAMES == 0) {
                mixer.mix(block.array());
            }
            samples[frame] = block.getShort(frame % Mixer.BLOCK_FRAMES * 4) / (double) Short.MAX_VALUE;
        }
        return samples;
    }

    private double levelAfter(double seconds) {
        double[] samples = mix(seconds);
        return samples[samples.length - 1];
    }

    private static double largestStep(double[] samples) {
        double largest = 0;
        for (int frame = 1; frame < samples.length; frame++) {
            largest = Math.max(largest, Math.abs(samples[frame] - samples[frame - 1]));
        }
        return largest;
    }

    @ParameterizedTest
    @ValueSource(ints = {8_000, 22_050, 44_100, 48_000, 192_000})
    void musicOfAnyRateKeepsItsPitchAndLoopsWithoutAGap(int rate) throws Exception {
        playMusic(sound(rate, 0.1, MixerTest::tone));
        double[] samples = mix(Mixer.CROSSFADE_SECONDS + 0.5);

        for (int frame = samples.length - Mixer.SAMPLE_RATE / 3; frame < samples.length; frame++) {
            assertEquals(tone((double) (frame - Mixer.BLOCK_FRAMES) / Mixer.SAMPLE_RATE), samples[frame], 0.001);
        }
    }

    @Test
    void musicCrossFadesAndFadesOut() throws Exception {
        playMusic(level(0.5));
        assertEquals(0.5, levelAfter(2.1), 0.001);

        playMusic(level(-0.5));
        assertEquals(0, levelAfter(1), 0.01);
        assertTrue(largestStep(mix(1.1)) < 0.001);
        assertEquals(-0.5, levelAfter(0.1), 0.001);

        mixer.stopMusic();
        assertTrue(largestStep(mix(2.1)) < 0.001);
        assertEquals(0, levelAfter(0.1));
    }

    @Test
    void volumesApplySeparatelyAndWithoutAClick() throws Exception {
        playMusic(level(0.4));
        mix(2.1);
        play(level(0.2), 1);
        mix(0.1);

        mixer.setVolumes(0.5, 0);
        assertTrue(largestStep(mix(0.1)) < 0.01);
        assertEquals(0.2, levelAfter(0.1), 0.001);
        mixer.setVolumes(0, 0.5);
        assertEquals(0.1, levelAfter(0.1), 0.001);
    }

    @Test
    void effectPlaysOnceAndOnlyTheLoudestOfSimultaneousCopiesIsHeard() throws Exception {
        WavFile hit = level(0.1);
        for (double gain : new double[] {0.2, 0.5, 0.9, 0.3, 0.9}) {
            play(hit, gain);
        }

        assertEquals(0.09, levelAfter(0.5), 0.001);
        assertEquals(0, levelAfter(0.6));
    }

    @Test
    void repeatsOfOneSoundAreLimited() throws Exception {
        WavFile hit = level(0.1);
        for (int repeat = 1; repeat <= 8; repeat++) {
            play(hit, 1);
            assertEquals(0.1 * Math.min(repeat, EffectVoices.MAX_OF_ONE_SOUND), levelAfter(0.1), 0.001);
        }
    }

    @Test
    void nearEffectTakesTheVoiceOfADistantOne() throws Exception {
        for (int effect = 0; effect < 40; effect++) {
            play(level(0.1), 0.1);
        }
        assertEquals(EffectVoices.MAX_VOICES * 0.01, levelAfter(0.1), 0.001);

        play(level(0.1), 1);
        assertEquals((EffectVoices.MAX_VOICES - 1) * 0.01 + 0.1, levelAfter(0.1), 0.001);
    }

    @Test
    void loudMixIsTurnedDownAndNotClipped() throws Exception {
        for (int effect = 0; effect < 20; effect++) {
            play(sound(8_000, 0.3, MixerTest::tone), 1);
        }
        double[] samples = Arrays.copyOf(mix(0.25), Mixer.SAMPLE_RATE / 4);

        for (int frame = 2 * Mixer.BLOCK_FRAMES; frame < samples.length; frame++) {
            assertEquals(1.8 * tone((double) (frame - Mixer.BLOCK_FRAMES) / Mixer.SAMPLE_RATE), samples[frame], 0.01);
        }
        mix(1);
        play(level(0.5), 1);
        assertEquals(0.5, levelAfter(0.1), 0.001);
    }

    @Test
    @Timeout(20)
    void outputWaitsForADeviceAndForOneThatHasGone() throws Exception {
        BlockingQueue<String> log = new LinkedBlockingQueue<>();
        var attempts = new AtomicInteger();
        var unplugged = new CompletableFuture<Void>();
        AudioDevice device = () -> {
            int attempt = attempts.incrementAndGet();
            if (attempt % 2 == 1) {
                throw new IOException("no device");
            }
            log.add("opened");
            return new OutputStream() {
                @Override
                public void write(int sample) throws IOException {
                    if (attempt == 2) {
                        unplugged.join();
                        throw new IOException("unplugged");
                    }
                }

                @Override
                public void close() {
                    log.add("closed");
                }
            };
        };
        var output = new AudioOutput(mixer, device, Duration.ZERO);

        output.start();
        assertEquals("opened", log.take());
        unplugged.complete(null);
        assertEquals("closed", log.take());
        assertEquals("opened", log.take());
        output.close();
        assertEquals("closed", log.take());
        assertFalse(output.isPlaying());
    }
}
