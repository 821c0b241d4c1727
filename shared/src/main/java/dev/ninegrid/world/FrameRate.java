package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.time.Duration;

/** The fixed rate at which zones and clients step the world. */
@Internal
public final class FrameRate {
    public static final int PER_SECOND = 25;
    public static final Duration PERIOD = Duration.ofSeconds(1).dividedBy(PER_SECOND);

    private FrameRate() {}

    /** Converts a duration to frames, rounded up and at least one. */
    public static long framesIn(Duration time) {
        return Math.max(1, time.plus(PERIOD).minusNanos(1).dividedBy(PERIOD));
    }
}
