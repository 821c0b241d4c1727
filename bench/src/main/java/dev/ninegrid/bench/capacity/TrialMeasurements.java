package dev.ninegrid.bench.capacity;

import dev.ninegrid.world.FrameRate;
import org.HdrHistogram.Histogram;

/** The frame lateness and click latency that the load clients of one trial observe. */
final class TrialMeasurements {
    private final Histogram lateMicros = new Histogram(3);
    private final Histogram commandMicros = new Histogram(3);

    /** When frame 0 was due. The first client measures it while the server is idle. */
    private long earliestOffset = Long.MAX_VALUE;

    synchronized void frame(long number) {
        long offset = System.nanoTime() - number * FrameRate.PERIOD.toNanos();
        earliestOffset = Math.min(earliestOffset, offset);
        lateMicros.recordValue((offset - earliestOffset) / 1_000);
    }

    /** A zone that is over a second late gives up the lost time, and its frames are then due later. */
    synchronized void forgetClock() {
        earliestOffset = Long.MAX_VALUE;
    }

    synchronized void command(long nanos) {
        commandMicros.recordValue(nanos / 1_000);
    }

    synchronized void reset() {
        lateMicros.reset();
        commandMicros.reset();
    }

    synchronized double lateMillis(double percentile) {
        return lateMicros.getTotalCount() == 0
                ? Double.POSITIVE_INFINITY
                : lateMicros.getValueAtPercentile(percentile) / 1e3;
    }

    synchronized double commandMillis(double percentile) {
        return commandMicros.getValueAtPercentile(percentile) / 1e3;
    }
}
