package dev.ninegrid.client.sync;

import dev.ninegrid.world.FrameRate;
import java.util.List;
import java.util.stream.LongStream;

/** The frame queue's greatest depth in each frame period of the last ten seconds. */
final class QueueDepthHistory {
    private static final int PERIODS = 10 * FrameRate.PER_SECOND;

    private final int[] greatest = new int[PERIODS];
    private long period;
    private int depth;

    void record(int newDepth, long nowNanos) {
        advanceTo(nowNanos);
        depth = newDepth;
        greatest[slot(period)] = Math.max(greatest[slot(period)], depth);
    }

    /** The depths, oldest first, excluding the current period. */
    List<Integer> upTo(long nowNanos) {
        advanceTo(nowNanos);
        return LongStream.range(period - PERIODS + 1, period)
                .mapToObj(past -> greatest[slot(past)])
                .toList();
    }

    private void advanceTo(long nowNanos) {
        long current = nowNanos / FrameRate.PERIOD.toNanos();
        period = Math.max(period, current - PERIODS);
        while (period < current) {
            greatest[slot(++period)] = depth;
        }
    }

    private static int slot(long period) {
        return Math.floorMod(period, PERIODS);
    }
}
