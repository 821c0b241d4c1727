package dev.ninegrid.fx.async;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Executors for work that would block the JavaFX thread. */
public final class BackgroundExecutors {
    private static final int IDLE_SECONDS = 5;

    private BackgroundExecutors() {}

    /** Runs one task at a time. Its thread ends when idle, so it needs no closing. */
    public static Executor serial(String name) {
        return new ThreadPoolExecutor(0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
