package dev.ninegrid.server.pool;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Keeps optional work within a budget: a fifth of one core, and 25 tasks a second. */
public final class ThrottledExecutor implements Executor {
    private static final int PAUSE_PER_WORK = 4;
    private static final Duration MIN_PAUSE = Duration.ofMillis(40);

    private final Executor thread;

    /** @param thread runs tasks one at a time; it is made to sleep after each */
    public ThrottledExecutor(Executor thread) {
        this.thread = thread;
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(() -> {
            long start = System.nanoTime();
            task.run();
            try {
                TimeUnit.NANOSECONDS.sleep(Math.max(MIN_PAUSE.toNanos(), PAUSE_PER_WORK * (System.nanoTime() - start)));
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
