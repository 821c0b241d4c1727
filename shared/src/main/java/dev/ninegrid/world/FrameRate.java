package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.time.Duration;

/** The pace of the world. */
@Internal
public final class FrameRate {
    public static final int PER_SECOND = 25;
    public static final Duration PERIOD = Duration.ofSeconds(1).dividedBy(PER_SECOND);

    private FrameRate() {}

    /** Rounded up, and at least one. */
    public static long framesIn(Duration time) {
        return Math.max(1, time.plus(PERIOD).minusNanos(1).dividedBy(PERIOD));
    }
}
