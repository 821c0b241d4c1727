package dev.ninegrid.server.zone;

import dev.ninegrid.server.pool.JobExecutor;
import java.util.concurrent.Executor;

/**
 * Where zones run what must not hold up a frame.
 *
 * @param traces repeats searches for the workbench, within a budget
 * @param async runs the game's {@code zone.async} work
 */
public record ZoneWorkers(JobExecutor searches, Executor traces, JobExecutor async) {
    public static ZoneWorkers allOn(Executor executor) {
        return new ZoneWorkers(executor::execute, executor, executor::execute);
    }
}
