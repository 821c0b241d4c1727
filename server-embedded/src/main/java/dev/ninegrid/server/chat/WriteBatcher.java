package dev.ninegrid.server.chat;

import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Schedules the writes to connections that have lines waiting, a batch at a time. A write costs far more than a line,
 * so under load several lines accumulate for each write, and the event loop's other work runs between batches.
 */
final class WriteBatcher {
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final int MIN_BATCH_SIZE = 64;

    /**
     * Every waiting connection is written to within this time, however many there are, unless the thread is too busy.
     */
    private static final Duration MAX_DELAY = Duration.ofMillis(50);

    /** Overdue writes are caught up on, but in batches no longer than this, so that other work is not held up. */
    private static final Duration MAX_BATCH_TIME = Duration.ofMillis(4);

    private final EventExecutor loop;
    private final Queue<PendingWrite> due = new ArrayDeque<>();
    private boolean running;

    private record PendingWrite(Runnable write, long deadlineNanos) {}

    WriteBatcher(EventExecutor loop) {
        this.loop = loop;
    }

    void enqueue(Runnable write) {
        due.add(new PendingWrite(write, loop.ticker().nanoTime() + MAX_DELAY.toNanos()));
        if (!running) {
            running = true;
            loop.execute(this::writeBatch);
        }
    }

    private void writeBatch() {
        long start = loop.ticker().nanoTime();
        long now = start;
        // Writes that are queued during this batch wait for the next one.
        int waiting = due.size();
        for (int written = 0;
                written < waiting
                        && (written < MIN_BATCH_SIZE || (isOverdue(now) && now - start < MAX_BATCH_TIME.toNanos()));
                written++) {
            due.remove().write().run();
            now = loop.ticker().nanoTime();
        }
        running = !due.isEmpty();
        if (running) {
            var unused = loop.schedule(
                    this::writeBatch, isOverdue(now) ? 1 : start + PAUSE.toNanos() - now, TimeUnit.NANOSECONDS);
        }
    }

    private boolean isOverdue(long now) {
        return due.element().deadlineNanos() - now <= 0;
    }
}
