package dev.ninegrid.game.sound;

/** Limits a game's sound effects, which a client keeps in memory uncompressed. Music is streamed, and is not counted. */
public final class SoundEffectBudget {
    private static final int MAX_SECONDS = 30;

    /** At two bytes each, this is 128 MB. */
    private static final long MAX_SAMPLES = 64L << 20;

    private long samples;

    /** Counts one more effect, unless it is past a limit. */
    public void add(SoundFile effect) throws SoundFormatException {
        if (effect.seconds() > MAX_SECONDS) {
            throw new SoundFormatException(
                    "is longer than the %d seconds that an effect may last. Shorten it, or use it only as a map's \"music\"."
                            .formatted(MAX_SECONDS));
        }
        long total = samples + effect.frames() * effect.channels();
        if (total > MAX_SAMPLES) {
            throw new SoundFormatException(
                    "takes the game's effects past %d samples together. Use fewer or shorter ones, mono, or a lower sample rate."
                            .formatted(MAX_SAMPLES));
        }
        samples = total;
    }
}
