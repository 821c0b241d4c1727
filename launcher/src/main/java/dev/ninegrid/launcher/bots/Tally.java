package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.DesyncReport;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** What the bots of one load test report, from all their threads. */
final class Tally {
    private static final int MAX_PROBLEMS_TOLD = 20;
    private static final Duration JOIN_PATIENCE = Duration.ofMinutes(1);

    /** More at once would wait for each other's handshakes, and could run out of time to log in. */
    private static final int JOINING_AT_ONCE = 32;

    private final Consumer<String> progress;
    private final Semaphore turns = new Semaphore(JOINING_AT_ONCE);
    private final CountDownLatch alive;
    private final Set<String> problemsTold = new HashSet<>();
    private final Histogram clickToMoveMicros = new Histogram(3);
    private int connected;
    private int drops;
    private int reconnects;
    private Duration longestReconnect = Duration.ZERO;

    Tally(int bots, Consumer<String> progress) {
        this.progress = progress;

        alive = new CountDownLatch(bots);
    }

    synchronized void joined() {
        connected++;
        turns.release();
    }

    synchronized void dropped() {
        drops++;
    }

    synchronized void cameBack(Duration after) {
        reconnects++;
        longestReconnect = Collections.max(List.of(longestReconnect, after));
    }

    synchronized void lost(boolean hadJoined, String reason) {
        tell((hadJoined ? "A bot was disconnected: " : "A bot could not join: ") + reason);
        if (!hadJoined) {
            turns.release();
        }
        alive.countDown();
    }

    synchronized void desynced(DesyncReport report) {
        tell(report.toString());
    }

    synchronized void warned(String warning) {
        tell(warning);
    }

    synchronized void moved(long afterNanos) {
        clickToMoveMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(afterNanos));
    }

    private void tell(String problem) {
        if (problemsTold.size() < MAX_PROBLEMS_TOLD && problemsTold.add(problem)) {
            progress.accept(problem);
        }
    }

    /** False if no bot has joined, or failed to, for a long time. */
    boolean awaitTurnToJoin() throws InterruptedException {
        return turns.tryAcquire(JOIN_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Waits until each bot has joined or failed to. */
    void awaitJoins() throws InterruptedException {
        for (int waiting = JOINING_AT_ONCE; waiting > 0; waiting--) {
            if (!awaitTurnToJoin()) {
                progress.accept(waiting + " bots had no frame after " + JOIN_PATIENCE.toSeconds() + " s.");
                return;
            }
        }
    }

    /** Waits out the run, unless no bot is left. */
    void awaitEnd(Duration length) throws InterruptedException {
        var unused = alive.await(length.toNanos(), TimeUnit.NANOSECONDS);
    }

    synchronized int connected() {
        return connected;
    }

    /** The bots that have lost their link, and are not back. */
    synchronized int disconnects() {
        return drops - reconnects;
    }

    synchronized int reconnects() {
        return reconnects;
    }

    synchronized Duration longestReconnect() {
        return longestReconnect;
    }

    /** Returns the times since the last call. */
    synchronized Histogram takeClickToMoveMicros() {
        Histogram taken = clickToMoveMicros.copy();
        clickToMoveMicros.reset();
        return taken;
    }
}
