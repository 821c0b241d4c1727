package dev.ninegrid.server.zone;

import dev.ninegrid.server.pool.JobExecutor;
import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * The executors on which zones run work that must not delay a frame.
 *
 * @param shortSearchTime how long a zone may spend in each frame on running short searches for clicks itself
 * @param traces repeats searches for the workbench, within a budget
 * @param async runs the game's {@code zone.async} work
 */
public record ZoneWorkers(JobExecutor searches, Duration shortSearchTime, Executor traces, JobExecutor async) {
    public static final Duration SHORT_SEARCH_TIME = Duration.ofMillis(8);

    public static ZoneWorkers allOn(Executor executor) {
        return new ZoneWorkers(executor::execute, SHORT_SEARCH_TIME, executor, executor::execute);
    }
}
