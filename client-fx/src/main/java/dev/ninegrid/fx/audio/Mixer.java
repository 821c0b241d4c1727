package dev.ninegrid.fx.audio;

import dev.ninegrid.game.sound.SampleReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Mixes effects and music into 16-bit stereo. One thread calls {@link #mix}; any may call the rest, without waiting. */
final class Mixer {
    static final int SAMPLE_RATE = 44_100;
    static final int BLOCK_FRAMES = 256;
    static final int BLOCK_BYTES = BLOCK_FRAMES * 2 * Short.BYTES;
    static final double BLOCK_SECONDS = (double) BLOCK_FRAMES / SAMPLE_RATE;
    static final double CROSSFADE_SECONDS = 2;

    private static final int MAX_WAITING_EFFECTS = 1_024;

    private final Queue<EffectVoices.Request> requests = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private volatile @Nullable Music wantedMusic;
    private volatile double musicVolume = 1;
    private volatile double effectsVolume = 1;

    private final EffectVoices effects = new EffectVoices();

    /** The current music, and any that is still fading out. */
    private final List<Music> tracks = new ArrayList<>();

    private final Limiter limiter = new Limiter();
    private final float[] block = new float[2 * BLOCK_FRAMES];
    private final float[] scratch = new float[2 * BLOCK_FRAMES];
    private @Nullable Music currentMusic;

    private record Music(Voice voice, double gain) {}

    void play(EffectVoices.Request effect) {
        if (waiting.get() < MAX_WAITING_EFFECTS) {
            waiting.incrementAndGet();
            requests.add(effect);
        }
    }

    /** Cross-fades to this music, which loops. */
    void playMusic(SampleReader reader, int sampleRate, double gain) {
        wantedMusic = new Music(new Voice(new Resampler(reader, sampleRate, true), 0), gain);
    }

    /** Fades the music out. */
    void stopMusic() {
        wantedMusic = null;
    }

    /** Each is a factor from 0 to 1. */
    void setVolumes(double music, double soundEffects) {
        musicVolume = music;
        effectsVolume = soundEffects;
    }

    /** Forgets the effects that have not started, so that those from before a device came back are not played late. */
    void dropWaitingEffects() {
        while (requests.poll() != null) {
            waiting.decrementAndGet();
        }
    }

    /** Writes the next {@link #BLOCK_BYTES}, little-endian. */
    void mix(byte[] out) {
        for (EffectVoices.Request next = requests.poll(); next != null; next = requests.poll()) {
            waiting.decrementAndGet();
            effects.start(next);
        }
        switchMusic(wantedMusic);
        Arrays.fill(block, 0);
        effects.addTo(block, scratch, effectsVolume);
        tracks.forEach(track -> track.voice().addTo(block, scratch, track.gain() * musicVolume));
        tracks.removeIf(track -> track.voice().hasEnded());
        limiter.process(block);
        for (int at = 0; at < block.length; at++) {
            int sample = Math.round(block[at] * Short.MAX_VALUE);
            out[2 * at] = (byte) sample;
            out[2 * at + 1] = (byte) (sample >> 8);
        }
    }

    private void switchMusic(@Nullable Music wanted) {
        if (currentMusic != null && !currentMusic.equals(wanted)) {
            currentMusic.voice().fadeOut(CROSSFADE_SECONDS);
        }
        if (wanted != null && !wanted.equals(currentMusic)) {
            wanted.voice().fadeIn(CROSSFADE_SECONDS);
            tracks.add(wanted);
        }
        currentMusic = wanted;
    }
}
