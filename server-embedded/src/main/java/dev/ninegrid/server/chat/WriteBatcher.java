package dev.ninegrid.server.chat;

import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Writes to the readers who have lines waiting, a few at a time. A write costs far more than a line, so in a crowd lines
 * gather while a reader waits for its turn, and whatever else the thread does gets in between.
 */
final class WriteBatcher {
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final int LEAST_AT_A_TIME = 64;

    /** A round of all readers takes this long, however many they are, unless the thread has no time for it. */
    private static final Duration ROUND = Duration.ofMillis(50);

    /** Time that the thread spent elsewhere is made up for, but in stints that hold up nothing for long. */
    private static final Duration LONGEST_STINT = Duration.ofMillis(4);

    private final EventExecutor loop;
    private final Queue<PendingWrite> due = new ArrayDeque<>();
    private boolean running;

    private record PendingWrite(Runnable write, long latestNanos) {}

    WriteBatcher(EventExecutor loop) {
        this.loop = loop;
    }

    void enqueue(Runnable write) {
        due.add(new PendingWrite(write, loop.ticker().nanoTime() + ROUND.toNanos()));
        if (!running) {
            running = true;
            loop.execute(this::writeSome);
        }
    }

    private void writeSome() {
        long start = loop.ticker().nanoTime();
        long now = start;
        // Those who are called again during this stint wait for the next.
        int waiting = due.size();
        for (int written = 0;
                written < waiting
                        && (written < LEAST_AT_A_TIME || (isOverdue(now) && now - start < LONGEST_STINT.toNanos()));
                written++) {
            due.remove().write().run();
            now = loop.ticker().nanoTime();
        }
        running = !due.isEmpty();
        if (running) {
            var unused = loop.schedule(
                    this::writeSome, isOverdue(now) ? 1 : start + PAUSE.toNanos() - now, TimeUnit.NANOSECONDS);
        }
    }

    private boolean isOverdue(long now) {
        return due.element().latestNanos() - now <= 0;
    }
}
