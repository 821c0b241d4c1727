package dev.ninegrid.fx.audio;

/** Keeps a mix from clipping. It delays it by one block, so that it can turn the level down before a peak comes. */
final class Limiter {
    private static final float CEILING = 0.9f;
    private static final float RELEASE_PER_BLOCK = 0.01f;

    private final float[] delayed = new float[2 * Mixer.BLOCK_FRAMES];
    private float delayedMaxGain = 1;
    private float gain = 1;

    /** Replaces the block with the previous one, limited. */
    void process(float[] block) {
        float peak = CEILING;
        for (float sample : block) {
            peak = Math.max(peak, Math.abs(sample));
        }
        float maxGain = CEILING / peak;
        float target = Math.min(gain + RELEASE_PER_BLOCK, Math.min(delayedMaxGain, maxGain));
        for (int at = 0; at < block.length; at++) {
            float sample = delayed[at];
            delayed[at] = block[at];
            block[at] = sample * (gain + (target - gain) * at / block.length);
        }
        gain = target;
        delayedMaxGain = maxGain;
    }
}
