package dev.ninegrid.fx.audio;

import dev.ninegrid.game.sound.SampleReader;

/** Converts a sound to the mixer's sample rate by cubic interpolation, which continues across the seam of a loop. */
final class Resampler {
    private static final int TAPS = 4;

    private final SampleReader source;
    private final boolean loops;
    private final double step;
    private final float[] input = new float[2 * Mixer.BLOCK_FRAMES];

    /** The last four frames of the source. The output lies between the second and the third. */
    private final float[] taps = new float[2 * TAPS];

    private int inputFrames;
    private int nextFrame;
    private int framesPastEnd;
    private double phase = TAPS - 1;

    Resampler(SampleReader source, int sampleRate, boolean loops) {
        this.source = source;
        this.loops = loops;
        step = (double) sampleRate / Mixer.SAMPLE_RATE;
    }

    boolean hasEnded() {
        return framesPastEnd >= TAPS;
    }

    /** Fills the array with stereo frames, which are silent after the end. */
    void read(float[] stereo) {
        for (int at = 0; at < stereo.length; at += 2) {
            while (phase >= 1) {
                shift();
                phase--;
            }
            stereo[at] = interpolate(0);
            stereo[at + 1] = interpolate(1);
            phase += step;
        }
    }

    private void shift() {
        if (nextFrame == inputFrames && framesPastEnd == 0) {
            nextFrame = 0;
            inputFrames = source.read(input);
            if (inputFrames == 0 && loops) {
                source.rewind();
                inputFrames = source.read(input);
            }
        }
        System.arraycopy(taps, 2, taps, 0, taps.length - 2);
        if (nextFrame < inputFrames) {
            System.arraycopy(input, 2 * nextFrame++, taps, taps.length - 2, 2);
        } else {
            taps[taps.length - 2] = 0;
            taps[taps.length - 1] = 0;
            framesPastEnd++;
        }
    }

    /** A Catmull-Rom spline. */
    private float interpolate(int channel) {
        float before = taps[channel];
        float from = taps[2 + channel];
        float to = taps[4 + channel];
        float after = taps[6 + channel];
        float cubic = 3 * (from - to) + after - before;
        float square = 2 * before - 5 * from + 4 * to - after;
        float share = (float) phase;
        return from + 0.5f * share * (to - before + share * (square + share * cubic));
    }
}
