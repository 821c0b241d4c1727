package dev.ninegrid.server.zone;

import dev.ninegrid.server.pool.JobExecutor;
import java.util.concurrent.Executor;

/**
 * The executors on which zones run work that must not delay a frame.
 *
 * @param traces repeats searches for the workbench, within a budget
 * @param async runs the game's {@code zone.async} work
 */
public record ZoneWorkers(JobExecutor searches, Executor traces, JobExecutor async) {
    public static ZoneWorkers allOn(Executor executor) {
        return new ZoneWorkers(executor::execute, executor, executor::execute);
    }
}
