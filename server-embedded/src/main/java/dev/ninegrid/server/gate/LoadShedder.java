package dev.ninegrid.server.gate;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Chooses a load level once a second, from how late frames went out. Higher levels batch writes and refuse joins. */
final class LoadShedder {
    private static final Logger LOG = LoggerFactory.getLogger(LoadShedder.class);
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int SECONDS_TO_STEP_DOWN = 2;
    private static final double STEP_DOWN_MARGIN = 0.9;

    /** With fewer players, late frames have another cause, and shedding load would not help. */
    private static final int MIN_PLAYERS = 250;

    /** A write costs far more than its bytes, so the cheapest relief is fewer of them. */
    private static final List<LoadLevel> LEVELS = List.of(
            new LoadLevel(1, true, Duration.ofMillis(30), 1),
            // A short spike refuses nobody.
            new LoadLevel(2, true, Duration.ofMillis(40), 3),
            // Beyond this delay frames queue up, which is worse than holding them for a larger write.
            new LoadLevel(2, false, Duration.ofMillis(100), 1),
            new LoadLevel(4, false, Duration.ofMillis(100), 1),
            new LoadLevel(8, false, Duration.ofDays(1), 1));

    /** The next level begins when the mean delay has exceeded {@code limit} for {@code patience} seconds in a row. */
    private record LoadLevel(int framesInWrite, boolean admits, Duration limit, int seconds) {}

    private volatile int currentLevel;
    private long updatedAtNanos;
    private int secondsOnTime;
    private int lateSeconds;

    // Sums for the current second, in which each batch is weighted by its number of viewers.
    private long weight;
    private double delaySum;
    private double sendingSum;

    LoadShedder(long nowNanos) {
        updatedAtNanos = nowNanos;
    }

    /** 0 means that no load is shed. Any thread may call it. */
    int currentLevel() {
        return currentLevel;
    }

    int framesInWrite() {
        return LEVELS.get(currentLevel).framesInWrite();
    }

    boolean admits() {
        return LEVELS.get(currentLevel).admits();
    }

    /**
     * @param delayNanos from when the frame was due until it had been sent to all viewers
     * @param sendingNanos the part of that delay which was spent on sending
     */
    void recordBatch(int viewers, long delayNanos, long sendingNanos) {
        weight += viewers;
        delaySum += (double) viewers * delayNanos;
        sendingSum += (double) viewers * sendingNanos;
    }

    void updateIfDue(long nowNanos, int connected) {
        if (nowNanos - updatedAtNanos < SECOND) {
            return;
        }
        double delay = delaySum / Math.max(1, weight);
        secondsOnTime = couldStepDown(delay, sendingSum / Math.max(1, weight)) ? secondsOnTime + 1 : 0;
        lateSeconds = delay > LEVELS.get(currentLevel).limit().toNanos() ? lateSeconds + 1 : 0;
        if (connected < MIN_PLAYERS) {
            enter(0, connected);
        } else if (lateSeconds >= LEVELS.get(currentLevel).seconds()) {
            enter(Math.min(LEVELS.size() - 1, currentLevel + 1), connected);
        } else if (secondsOnTime >= SECONDS_TO_STEP_DOWN) {
            enter(currentLevel - 1, connected);
        }
        updatedAtNanos = nowNanos;
        weight = 0;
        delaySum = 0;
        sendingSum = 0;
    }

    private boolean couldStepDown(double delay, double sending) {
        if (currentLevel == 0) {
            return false;
        }
        LoadLevel easier = LEVELS.get(currentLevel - 1);
        double moreSending = sending * (framesInWrite() - easier.framesInWrite()) / easier.framesInWrite();
        return delay + moreSending < STEP_DOWN_MARGIN * Math.min(easier.limit().toNanos(), FrameRate.PERIOD.toNanos());
    }

    private void enter(int next, int connected) {
        if (next != currentLevel) {
            Level level = next > currentLevel && !LEVELS.get(next).admits() ? Level.WARN : Level.INFO;
            currentLevel = next;
            secondsOnTime = 0;
            lateSeconds = 0;
            LOG.atLevel(level)
                    .log(
                            "With {} players, each write now has {}, and new players are {}",
                            connected,
                            DebugText.count(framesInWrite(), "frame"),
                            admits() ? "admitted" : "refused");
        }
    }
}
