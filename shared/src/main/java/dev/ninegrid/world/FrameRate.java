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
        // Duration's own division goes through BigDecimal, which is too slow for the start of every timer.
        long inLastSecond = (time.toNanosPart() + PERIOD.toNanos() - 1) / PERIOD.toNanos();
        return Math.max(1, Math.addExact(Math.multiplyExact(time.toSeconds(), PER_SECOND), inLastSecond));
    }
}
