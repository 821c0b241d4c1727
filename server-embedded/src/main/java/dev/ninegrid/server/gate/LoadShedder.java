package dev.ninegrid.server.gate;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Judges once a second how long after they were due frames have gone out, and so how much work to shed. */
final class LoadShedder {
    private static final Logger LOG = LoggerFactory.getLogger(LoadShedder.class);
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int CALM_SECONDS_TO_EASE = 2;
    private static final double MARGIN_TO_EASE = 0.9;

    /** With fewer, it is not the players who make frames late, and shedding their work would gain nothing. */
    private static final int LEAST_PLAYERS = 250;

    /** A write costs far more than its bytes, so the cheapest relief is fewer of them. */
    private static final List<LoadLevel> STAGES = List.of(
            new LoadLevel(1, true, Duration.ofMillis(30), 1),
            // A hiccup turns nobody away.
            new LoadLevel(2, true, Duration.ofMillis(40), 3),
            // Past here frames pile up, which alone is worse than waiting for a fuller write.
            new LoadLevel(2, false, Duration.ofMillis(100), 1),
            new LoadLevel(4, false, Duration.ofMillis(100), 1),
            new LoadLevel(8, false, Duration.ofDays(1), 1));

    /** The next stage begins when the mean delay has been past the limit for as many seconds in a row as its patience. */
    private record LoadLevel(int framesInWrite, boolean admits, Duration limit, int patience) {}

    private volatile int currentLevel;
    private long judgedAt;
    private int calmSeconds;
    private int lateSeconds;

    // Each batch counts by its players.
    private long weight;
    private double delaySum;
    private double sendingSum;

    LoadShedder(long nowNanos) {
        judgedAt = nowNanos;
    }

    /** Any thread may call this. 0 is at ease. */
    int currentLevel() {
        return currentLevel;
    }

    int framesInWrite() {
        return STAGES.get(currentLevel).framesInWrite();
    }

    boolean admits() {
        return STAGES.get(currentLevel).admits();
    }

    /**
     * @param delayNanos from when the frame was due until it had gone to all
     * @param sendingNanos the part of that which was spent on sending
     */
    void recordBatch(int viewers, long delayNanos, long sendingNanos) {
        weight += viewers;
        delaySum += (double) viewers * delayNanos;
        sendingSum += (double) viewers * sendingNanos;
    }

    void updateIfDue(long nowNanos, int connected) {
        if (nowNanos - judgedAt < SECOND) {
            return;
        }
        double delay = delaySum / Math.max(1, weight);
        calmSeconds = couldEase(delay, sendingSum / Math.max(1, weight)) ? calmSeconds + 1 : 0;
        lateSeconds = delay > STAGES.get(currentLevel).limit().toNanos() ? lateSeconds + 1 : 0;
        if (connected < LEAST_PLAYERS) {
            enter(0, connected);
        } else if (lateSeconds >= STAGES.get(currentLevel).patience()) {
            enter(Math.min(STAGES.size() - 1, currentLevel + 1), connected);
        } else if (calmSeconds >= CALM_SECONDS_TO_EASE) {
            enter(currentLevel - 1, connected);
        }
        judgedAt = nowNanos;
        weight = 0;
        delaySum = 0;
        sendingSum = 0;
    }

    private boolean couldEase(double delay, double sending) {
        if (currentLevel == 0) {
            return false;
        }
        LoadLevel easier = STAGES.get(currentLevel - 1);
        double moreSending = sending * (framesInWrite() - easier.framesInWrite()) / easier.framesInWrite();
        return delay + moreSending < MARGIN_TO_EASE * Math.min(easier.limit().toNanos(), FrameRate.PERIOD.toNanos());
    }

    private void enter(int next, int connected) {
        if (next != currentLevel) {
            Level level = next > currentLevel && !STAGES.get(next).admits() ? Level.WARN : Level.INFO;
            currentLevel = next;
            calmSeconds = 0;
            lateSeconds = 0;
            LOG.atLevel(level)
                    .log(
                            "With {} players, each write now has {}, and newcomers are {}",
                            connected,
                            DebugText.count(framesInWrite(), "frame"),
                            admits() ? "admitted" : "refused");
        }
    }
}
