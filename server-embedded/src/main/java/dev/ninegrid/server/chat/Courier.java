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
final class Courier {
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final int LEAST_AT_A_TIME = 64;

    /** So that a round of all readers takes about 40 ms, however many they are. */
    private static final int PAUSES_IN_ROUND = 20;

    private final EventExecutor loop;
    private final Queue<Runnable> due = new ArrayDeque<>();
    private boolean running;
    private int longestQueue;

    Courier(EventExecutor loop) {
        this.loop = loop;
    }

    void call(Runnable write) {
        due.add(write);
        if (!running) {
            running = true;
            loop.execute(this::writeSome);
        }
    }

    private void writeSome() {
        long next = loop.ticker().nanoTime() + PAUSE.toNanos();
        longestQueue = Math.max(longestQueue, due.size());
        for (int left = Math.min(due.size(), Math.max(LEAST_AT_A_TIME, longestQueue / PAUSES_IN_ROUND));
                left > 0;
                left--) {
            due.remove().run();
        }
        running = !due.isEmpty();
        if (running) {
            var unused = loop.schedule(this::writeSome, next - loop.ticker().nanoTime(), TimeUnit.NANOSECONDS);
        } else {
            longestQueue = 0;
        }
    }
}
