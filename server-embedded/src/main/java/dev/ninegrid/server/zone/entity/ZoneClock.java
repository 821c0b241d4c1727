package dev.ninegrid.server.zone.entity;

import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * Converts between a zone's frames and the calendar, by which timers and cooldowns are saved.
 *
 * <p>It goes by one fixed point, so that a timer which has not changed is saved as the same moment each time.
 */
public final class ZoneClock {
    private static final long PERIOD_MILLIS = FrameRate.PERIOD.toMillis();
    private static final long MAX_DRIFT_MILLIS = 1_000;

    private final InstantSource clock;
    private final LongSupplier frame;
    private long millisAtFrameZero;

    ZoneClock(InstantSource clock, LongSupplier frame) {
        this.clock = clock;
        this.frame = frame;
    }

    /** Moves the fixed point if the zone has been paused or has fallen behind, and tells whether it has. */
    public boolean synchronize() {
        long drift = clock.millis() - millisIn(0);
        if (Math.abs(drift) <= MAX_DRIFT_MILLIS) {
            return false;
        }
        millisAtFrameZero += drift;
        return true;
    }

    /** The moment that is so many frames from now. */
    public long millisIn(long frames) {
        return millisAtFrameZero + (frame.getAsLong() + frames) * PERIOD_MILLIS;
    }

    /** At least one. */
    public long framesUntil(long millis) {
        return FrameRate.framesIn(Duration.ofMillis(Math.max(0, millis - millisIn(0))));
    }
}
