package dev.ninegrid.fx.audio;

/** One playing sound. Every change of its level is a ramp, because a step would click. */
final class Voice {
    private final Resampler samples;
    private final float left;
    private final float right;
    private double fade = 1;
    private double fadePerBlock;
    private float level = Float.NaN;

    /** @param pan from -1, which silences the right channel, to 1 */
    Voice(Resampler samples, double pan) {
        this.samples = samples;
        left = (float) Math.min(1, 1 - pan);
        right = (float) Math.min(1, 1 + pan);
    }

    void fadeIn(double seconds) {
        fade = 0;
        fadePerBlock = Mixer.BLOCK_SECONDS / seconds;
    }

    void fadeOut(double seconds) {
        fadePerBlock = -Mixer.BLOCK_SECONDS / seconds;
    }

    boolean hasEnded() {
        return samples.hasEnded() || (fadePerBlock < 0 && fade == 0);
    }

    /** Adds the next block to the mix. */
    void addTo(float[] mix, float[] scratch, double gain) {
        fade = Math.max(0, Math.min(1, fade + fadePerBlock));
        // With a sine, two voices that cross-fade keep their total power.
        float target = (float) (gain * Math.sin(fade * Math.PI / 2));
        float current = Float.isNaN(level) ? target : level;
        float change = (target - current) / Mixer.BLOCK_FRAMES;
        samples.read(scratch);
        for (int at = 0; at < mix.length; at += 2) {
            current += change;
            mix[at] += scratch[at] * current * left;
            mix[at + 1] += scratch[at + 1] * current * right;
        }
        level = target;
    }
}
