package dev.ninegrid.server.gate;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Chooses a load level once a second, from how late frames went out. Higher levels put several frames into each
 * datagram or write, and refuse joins.
 */
final class LoadShedder {
    private static final Logger LOG = LoggerFactory.getLogger(LoadShedder.class);
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int SECONDS_TO_STEP_DOWN = 2;
    private static final double STEP_DOWN_MARGIN = 0.9;

    /** The part of sending that grows with the number of writes. The rest assembles frames, at any level. */
    private static final double WRITING_SHARE = 0.75;

    /** With fewer players, late frames have another cause, and shedding load would not help. */
    private static final int MIN_PLAYERS = 250;

    /** A second whose delay is this much below the last one's shows that the backlog is being worked off. */
    private static final long CATCHING_UP_NANOS = Duration.ofMillis(20).toNanos();

    /** A backlog that grows this often ends level 0 without waiting for the end of the second. */
    private static final int GROWING_BATCHES = 3;

    /**
     * In its first minute under load, the JVM runs unoptimized code and spends much of the CPU on compiling. Delays
     * then say little about how many players it can hold, so nobody is refused, and the highest level paces logins.
     */
    static final int WARM_UP_SECONDS = 60;

    /** While this many join in a second of the warm-up, level 1 leaves more of the CPU to them and to the compiler. */
    private static final int RUSH_JOINS = 25;

    /** A write costs far more than its bytes, so the cheapest relief is fewer of them. */
    private static final List<LoadLevel> LEVELS = List.of(
            new LoadLevel(1, true, Duration.ofMillis(30), 1),
            // A short spike refuses nobody.
            new LoadLevel(2, true, Duration.ofMillis(40), 3),
            // Beyond this delay frames queue up, which is worse than holding them for a larger write.
            new LoadLevel(2, false, Duration.ofMillis(100), 1),
            new LoadLevel(4, false, Duration.ofMillis(100), 3),
            new LoadLevel(8, false, Duration.ofDays(1), 1));

    /** The next level begins when the mean delay has exceeded {@code limit} for {@code seconds} seconds in a row. */
    private record LoadLevel(int framesInWrite, boolean admits, Duration limit, int seconds) {}

    private volatile int currentLevel;
    private volatile int loadedSeconds;
    private long updatedAtNanos;
    private int secondsOnTime;
    private int lateSeconds;
    private int lastSecondsConnected;
    private double lastSecondsDelay;
    private long lastBatchDelay;
    private int growingBatches;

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
        return LEVELS.get(currentLevel).admits() || isWarmingUp();
    }

    boolean pacesLogins() {
        return isWarmingUp() && currentLevel == LEVELS.size() - 1;
    }

    private boolean isWarmingUp() {
        return loadedSeconds < WARM_UP_SECONDS;
    }

    /**
     * @param delayNanos from when the frame was due until it had been sent to all viewers
     * @param sendingNanos the part of that delay which was spent on sending
     */
    void recordBatch(int viewers, long delayNanos, long sendingNanos) {
        weight += viewers;
        delaySum += (double) viewers * delayNanos;
        sendingSum += (double) viewers * sendingNanos;
        if (delayNanos <= FrameRate.PERIOD.toNanos()) {
            growingBatches = 0;
        } else if (delayNanos > lastBatchDelay && viewers >= MIN_PLAYERS) {
            growingBatches++;
        }
        lastBatchDelay = delayNanos;
    }

    void updateIfDue(long nowNanos, int connected) {
        if (currentLevel == 0 && growingBatches >= GROWING_BATCHES && connected >= MIN_PLAYERS) {
            enter(1, connected);
        }
        if (nowNanos - updatedAtNanos < SECOND) {
            return;
        }
        double delay = delaySum / Math.max(1, weight);
        int lowestLevel = isWarmingUp() && connected - lastSecondsConnected >= RUSH_JOINS ? 1 : 0;
        lastSecondsConnected = connected;
        secondsOnTime = currentLevel > lowestLevel && couldStepDown(delay, sendingSum / Math.max(1, weight))
                ? secondsOnTime + 1
                : 0;
        boolean late =
                delay > LEVELS.get(currentLevel).limit().toNanos() && delay > lastSecondsDelay - CATCHING_UP_NANOS;
        lateSeconds = late ? lateSeconds + 1 : 0;
        lastSecondsDelay = delay;
        boolean admitted = admits();
        loadedSeconds = Math.min(WARM_UP_SECONDS, loadedSeconds + (connected < MIN_PLAYERS ? 0 : 1));
        if (connected < MIN_PLAYERS) {
            enter(0, connected);
        } else if (currentLevel < lowestLevel
                || lateSeconds >= LEVELS.get(currentLevel).seconds()) {
            enter(Math.min(LEVELS.size() - 1, currentLevel + 1), connected);
        } else if (secondsOnTime >= SECONDS_TO_STEP_DOWN) {
            enter(currentLevel - 1, connected);
        }
        if (admits() != admitted) {
            LOG.atLevel(admitted ? Level.WARN : Level.INFO)
                    .log("With {} players, new players are {}", connected, admitted ? "refused" : "admitted again");
        }
        updatedAtNanos = nowNanos;
        weight = 0;
        delaySum = 0;
        sendingSum = 0;
    }

    private boolean couldStepDown(double delay, double sending) {
        LoadLevel easier = LEVELS.get(currentLevel - 1);
        double moreSending =
                WRITING_SHARE * sending * (framesInWrite() - easier.framesInWrite()) / easier.framesInWrite();
        return delay + moreSending < STEP_DOWN_MARGIN * Math.min(easier.limit().toNanos(), FrameRate.PERIOD.toNanos());
    }

    private void enter(int next, int connected) {
        if (next != currentLevel) {
            currentLevel = next;
            secondsOnTime = 0;
            lateSeconds = 0;
            growingBatches = 0;
            LOG.info(
                    "With {} players, the load level is {}, and each write has {}",
                    connected,
                    next,
                    DebugText.count(framesInWrite(), "frame"));
        }
    }
}
