package dev.ninegrid.server.zone;

import dev.ninegrid.world.Frames;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * Converts between a zone's frames and the calendar, by which timers and cooldowns are saved.
 *
 * <p>It goes by one fixed point, so that a timer which has not changed is saved as the same moment each time.
 */
final class ZoneCalendar {
    private static final long PERIOD_MILLIS = Frames.PERIOD.toMillis();
    private static final long MAX_DRIFT_MILLIS = 1_000;

    private final InstantSource clock;
    private final LongSupplier frame;
    private long millisAtFrameZero;

    ZoneCalendar(InstantSource clock, LongSupplier frame) {
        this.clock = clock;
        this.frame = frame;
    }

    /** Moves the fixed point if the zone has been paused or has fallen behind, and tells whether it has. */
    boolean synchronize() {
        long drift = clock.millis() - millisIn(0);
        if (Math.abs(drift) <= MAX_DRIFT_MILLIS) {
            return false;
        }
        millisAtFrameZero += drift;
        return true;
    }

    /** The moment that is so many frames from now. */
    long millisIn(long frames) {
        return millisAtFrameZero + (frame.getAsLong() + frames) * PERIOD_MILLIS;
    }

    /** At least one. */
    long framesUntil(long millis) {
        return Frames.in(Duration.ofMillis(Math.max(0, millis - millisIn(0))));
    }
}
