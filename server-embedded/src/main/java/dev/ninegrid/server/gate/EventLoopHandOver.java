package dev.ninegrid.server.gate;

import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** Hands tasks from one event loop to another, in order. */
final class EventLoopHandOver {
    private EventLoopHandOver() {}

    /**
     * If both loops are the same, a task runs at once. A server's loops stop one after another, so a task for a loop
     * that has stopped is dropped.
     */
    static Executor between(EventExecutor from, EventExecutor to) {
        if (from.equals(to)) {
            return Runnable::run;
        }
        return task -> {
            try {
                to.execute(task);
            } catch (RejectedExecutionException rejected) {
                if (!to.isShuttingDown()) {
                    throw rejected;
                }
            }
        };
    }
}
