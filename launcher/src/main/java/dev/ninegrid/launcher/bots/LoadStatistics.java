package dev.ninegrid.launcher.bots;

import dev.ninegrid.launcher.cli.ProgressPrinter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** Collects the counts and latencies that the bots of one load test report. It is thread-safe. */
final class LoadStatistics {
    private static final int MAX_PROBLEMS_PRINTED = 20;

    private final ProgressPrinter progress;
    private final Set<String> problemsPrinted = new HashSet<>();
    private final Map<LatencyMetric, Histogram> micros = new EnumMap<>(LatencyMetric.class);
    private final Histogram recentClickMicros = new Histogram(3);
    private final LongAdder linesHeard = new LongAdder();
    private int linesFailed;
    private int connected;
    private int failedToJoin;
    private int lostAfterJoining;
    private int disconnected;

    LoadStatistics(ProgressPrinter progress) {
        this.progress = progress;
    }

    synchronized void joined() {
        connected++;
        notifyAll();
    }

    synchronized void dropped() {
        disconnected++;
    }

    synchronized void reconnected(long afterNanos) {
        disconnected--;
        timed(LatencyMetric.RECONNECT, afterNanos);
        notifyAll();
    }

    synchronized void lost(boolean hadJoined, String reason) {
        warned((hadJoined ? "A bot was disconnected: " : "A bot could not join: ") + reason);
        if (hadJoined) {
            lostAfterJoining++;
        } else {
            failedToJoin++;
        }
        notifyAll();
    }

    synchronized void warned(String problem) {
        if (problemsPrinted.size() < MAX_PROBLEMS_PRINTED && problemsPrinted.add(problem)) {
            progress.println(problem);
        }
    }

    synchronized void timed(LatencyMetric latency, long nanos) {
        microsOf(latency).recordValue(TimeUnit.NANOSECONDS.toMicros(nanos));
        if (latency == LatencyMetric.CLICK) {
            recentClickMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(nanos));
        }
    }

    private Histogram microsOf(LatencyMetric latency) {
        return micros.computeIfAbsent(latency, first -> new Histogram(3));
    }

    void heardLine() {
        linesHeard.increment();
    }

    synchronized void failedToSay(String reason) {
        linesFailed++;
        warned("A bot could not chat: " + reason);
    }

    /**
     * Waits for a condition, which is checked whenever a bot joins, is lost or reconnects. Returns false on timeout.
     */
    synchronized boolean await(BooleanSupplier done, long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && !done.getAsBoolean(); left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return done.getAsBoolean();
    }

    /** The bots that have joined, whether or not they are still connected. */
    synchronized int connected() {
        return connected;
    }

    /** The bots that have joined or failed to. */
    synchronized int answered() {
        return connected + failedToJoin;
    }

    synchronized int lostAfterJoining() {
        return lostAfterJoining;
    }

    synchronized int reconnects() {
        return (int) microsOf(LatencyMetric.RECONNECT).getTotalCount();
    }

    /** Discards the click, frame and chat samples so far. */
    synchronized void beginTiming() {
        micros.remove(LatencyMetric.CLICK);
        micros.remove(LatencyMetric.CHAT);
        micros.remove(LatencyMetric.FRAME_GAP);
        linesHeard.reset();
        linesFailed = 0;
    }

    /** The status line. Its click latency covers the time since the last call. */
    synchronized String takeStatus(int requested) {
        String clicks = recentClickMicros.getTotalCount() == 0
                ? ""
                : ", click p99 " + recentClickMicros.getValueAtPercentile(99) / 1_000 + " ms";
        recentClickMicros.reset();
        return (connected - disconnected) + " of " + requested + " bots" + clicks;
    }

    synchronized Map<LoadMetric, Number> metrics() {
        var metrics = new EnumMap<LoadMetric, Number>(Map.of(
                LoadMetric.CONNECTED,
                connected,
                LoadMetric.DISCONNECTS,
                disconnected,
                LoadMetric.LINES_HEARD,
                linesHeard.sum(),
                LoadMetric.LINES_FAILED,
                linesFailed));
        for (LatencyMetric latency : LatencyMetric.values()) {
            latency.addTo(metrics, microsOf(latency));
        }
        return metrics;
    }
}
