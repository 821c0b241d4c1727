package dev.ninegrid.launcher.bots;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** What the bots of one load test report, from all their threads. */
final class Tally {
    private static final int MAX_PROBLEMS_TOLD = 20;

    private final Progress progress;
    private final Set<String> problemsTold = new HashSet<>();
    private final Map<Delay, Histogram> micros = new EnumMap<>(Delay.class);
    private final Histogram recentClickMicros = new Histogram(3);
    private final LongAdder linesHeard = new LongAdder();
    private int linesFailed;
    private int connected;
    private int turnedAway;
    private int lostAfterJoining;
    private int away;

    Tally(Progress progress) {
        this.progress = progress;
    }

    synchronized void joined() {
        connected++;
        notifyAll();
    }

    synchronized void dropped() {
        away++;
    }

    synchronized void cameBack(long afterNanos) {
        away--;
        timed(Delay.RECONNECT, afterNanos);
        notifyAll();
    }

    synchronized void lost(boolean hadJoined, String reason) {
        warned((hadJoined ? "A bot was disconnected: " : "A bot could not join: ") + reason);
        if (hadJoined) {
            lostAfterJoining++;
        } else {
            turnedAway++;
        }
        notifyAll();
    }

    synchronized void warned(String problem) {
        if (problemsTold.size() < MAX_PROBLEMS_TOLD && problemsTold.add(problem)) {
            progress.tell(problem);
        }
    }

    synchronized void timed(Delay delay, long nanos) {
        microsOf(delay).recordValue(TimeUnit.NANOSECONDS.toMicros(nanos));
        if (delay == Delay.CLICK) {
            recentClickMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(nanos));
        }
    }

    private Histogram microsOf(Delay delay) {
        return micros.computeIfAbsent(delay, first -> new Histogram(3));
    }

    void heardLine() {
        linesHeard.increment();
    }

    synchronized void failedToSay(String reason) {
        linesFailed++;
        warned("A bot could not chat: " + reason);
    }

    /** Waits for what depends on bots that join, go or come back. False if the time runs out. */
    synchronized boolean await(BooleanSupplier done, long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        for (long left = nanos; left > 0 && !done.getAsBoolean(); left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return done.getAsBoolean();
    }

    /** Those who have joined, whether or not they are still there. */
    synchronized int connected() {
        return connected;
    }

    /** Those who have joined or failed to. */
    synchronized int answered() {
        return connected + turnedAway;
    }

    synchronized int lostAfterJoining() {
        return lostAfterJoining;
    }

    synchronized int reconnects() {
        return (int) microsOf(Delay.RECONNECT).getTotalCount();
    }

    /** Forgets the clicks, frames and chat so far. */
    synchronized void beginTiming() {
        micros.remove(Delay.CLICK);
        micros.remove(Delay.CHAT);
        micros.remove(Delay.FRAME_GAP);
        linesHeard.reset();
        linesFailed = 0;
    }

    /** Its clicks are those since the last call. */
    synchronized String takeStatus(int requested) {
        String clicks = recentClickMicros.getTotalCount() == 0
                ? ""
                : ", click p99 " + recentClickMicros.getValueAtPercentile(99) / 1_000 + " ms";
        recentClickMicros.reset();
        return (connected - away) + " of " + requested + " bots" + clicks;
    }

    synchronized Map<Figure, Number> figures() {
        var figures = new EnumMap<Figure, Number>(Map.of(
                Figure.CONNECTED,
                connected,
                Figure.DISCONNECTS,
                away,
                Figure.LINES_HEARD,
                linesHeard.sum(),
                Figure.LINES_FAILED,
                linesFailed));
        for (Delay delay : Delay.values()) {
            delay.addTo(figures, microsOf(delay));
        }
        return figures;
    }
}
