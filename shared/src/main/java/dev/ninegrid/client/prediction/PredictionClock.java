package dev.ninegrid.client.prediction;

import dev.ninegrid.client.net.ServerClock;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;

/** Counts predicted frames. It runs ahead of the zone by the time that an input needs to reach it. */
final class PredictionClock {
    private static final long PERIOD = FrameRate.PERIOD.toNanos();

    /**
     * A smaller change in latency is absorbed by lengthening or shortening frames. A larger one makes the clock jump.
     */
    private static final long JUMP = Duration.ofMillis(500).toNanos();

    private static final int SMOOTHING = 8;

    private final ServerClock clock;
    private long offset;
    private long frame;

    /** The clock must be set. */
    PredictionClock(ServerClock clock, long nowNanos) {
        this.clock = clock;
        jump(nowNanos);
    }

    /** The last frame that an input sent now is too late for. */
    long frame() {
        return frame;
    }

    long endOf(long anyFrame) {
        return (anyFrame + 1) * PERIOD - offset;
    }

    /** Returns whether the frame has changed. */
    boolean advance(long nowNanos) {
        if (nowNanos < endOf(frame)) {
            return false;
        }
        frame = Math.floorDiv(nowNanos + offset, PERIOD);
        long change = clock.safeOffset() - offset;
        if (Math.abs(change) > JUMP) {
            jump(nowNanos);
        } else {
            offset += Math.max(-PERIOD / 4, Math.min(PERIOD / 4, change / SMOOTHING));
        }
        return true;
    }

    private void jump(long nowNanos) {
        offset = clock.safeOffset();
        frame = Math.floorDiv(nowNanos + offset, PERIOD);
    }
}
