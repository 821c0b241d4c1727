package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.time.InstantSource;

/**
 * Counts a zone's frames, and converts between frames and the wall-clock times at which saved timers and cooldowns end.
 *
 * <p>Conversions use a fixed origin, so that an unchanged timer is saved with the same time in every commit.
 */
public final class ZoneClock {
    private static final long PERIOD_MILLIS = FrameRate.PERIOD.toMillis();
    private static final long MAX_DRIFT_MILLIS = 1_000;

    private final InstantSource wallClock;
    private long frame;

    @Checkpointed
    private long millisAtFrameZero;

    ZoneClock(InstantSource wallClock) {
        this.wallClock = wallClock;
    }

    /** The number of the frame that is running, or of the last one. */
    public long frame() {
        return frame;
    }

    void advance() {
        frame++;
    }

    void resumeAt(long lastFrame) {
        frame = lastFrame;
        synchronize();
    }

    /** Moves the origin if the zone has been paused or has fallen behind. Returns whether it did. */
    public boolean synchronize() {
        long drift = wallClock.millis() - millisIn(0);
        if (Math.abs(drift) <= MAX_DRIFT_MILLIS) {
            return false;
        }
        millisAtFrameZero += drift;
        return true;
    }

    /** The wall-clock time, in milliseconds since 1970, that is this many frames from now. */
    public long millisIn(long frames) {
        return millisAtFrameZero + (frame + frames) * PERIOD_MILLIS;
    }

    /** The frames until a wall-clock time; at least one. */
    public long framesUntil(long millis) {
        return FrameRate.framesIn(Duration.ofMillis(Math.max(0, millis - millisIn(0))));
    }
}
