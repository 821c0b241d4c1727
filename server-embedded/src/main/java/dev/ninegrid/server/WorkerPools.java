package dev.ninegrid.server;

import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.WorkerPool;
import dev.ninegrid.server.watchdog.Watchdog;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One server's thread pools, for all work that must not hold up a frame. */
final class WorkerPools {
    private static final int HALF_THE_CORES = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration GAME_TIMEOUT = Duration.ofMinutes(1);

    /** The time limit for work that play does not depend on. */
    private static final Duration OPTIONAL_WORK_TIMEOUT = Duration.ofHours(1);

    final WorkerPool pathSearches;
    final WorkerPool pathTraces;
    final WorkerPool asyncJobs;
    final WorkerPool gameWatch;
    final WorkerPool pathIndex;
    final WorkerPool tlsHandshakes;
    final WorkerPool passwordHashing;
    final WorkerPool realmQueries;
    final WorkerPool saving;
    final WorkerPool recording;
    final WorkerPool chatRecords;
    final WorkerPool chatConnect;
    final WorkerPool adminOrders;

    private final Watchdog watchdog;
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(
            1, new DefaultThreadFactory("timer", true), new ThreadPoolExecutor.DiscardPolicy());

    WorkerPools(Watchdog watchdog) {
        this.watchdog = watchdog;
        pathSearches = pool("paths", Math.max(2, HALF_THE_CORES), Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        pathTraces = pool("path-traces", 1, Thread.MIN_PRIORITY, OPTIONAL_WORK_TIMEOUT);
        // A game's slow work mostly waits on the network, and one zone's may hang without taking the others' threads.
        asyncJobs = new WorkerPool(
                "game-work", Thread.MIN_PRIORITY, new WorkerPool.PoolLimits(256, 8, GAME_TIMEOUT), watchdog);
        gameWatch = pool("game-watch", 1, Thread.NORM_PRIORITY, GAME_TIMEOUT);
        pathIndex = pool("path-index", 1, Thread.MIN_PRIORITY, OPTIONAL_WORK_TIMEOUT);
        tlsHandshakes = pool("tls", HALF_THE_CORES, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        // Each hash takes 19 MB, and a full login queue takes over three minutes.
        passwordHashing = pool("passwords", Math.min(4, HALF_THE_CORES), Thread.MIN_PRIORITY, Duration.ofMinutes(5));
        realmQueries = pool("realm", 2, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        saving = pool("saves", 1, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        recording = pool("recordings", 1, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        chatRecords = pool("chat-records", 1, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
        chatConnect = pool("chat-dial", 1, Thread.NORM_PRIORITY, GAME_TIMEOUT);
        adminOrders = pool("admin-orders", 1, Thread.NORM_PRIORITY, DEFAULT_TIMEOUT);
    }

    private WorkerPool pool(String name, int threads, int priority, Duration timeout) {
        return new WorkerPool(name, priority, new WorkerPool.PoolLimits(threads, threads, timeout), watchdog);
    }

    /** Runs a task after a delay. The task must be short, since all such tasks share one thread. */
    void after(Duration delay, Runnable task) {
        var unused = timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void schedule(WorkerPool pool, Duration delay, Job job) {
        after(delay, () -> pool.submit(job));
    }

    /**
     * Runs a task repeatedly, with a pause after each run. An exception is reported and does not end the repetition.
     */
    void repeat(WorkerPool pool, Duration pause, String description, Runnable task) {
        schedule(pool, pause, new Job(pool, () -> description, () -> {
            try {
                task.run();
            } finally {
                repeat(pool, pause, description, task);
            }
        }));
    }

    /** Lets database and disk work finish, and interrupts the rest. */
    void stop() {
        timer.shutdownNow();
        Stream.of(gameWatch, asyncJobs, pathSearches, pathTraces, pathIndex, tlsHandshakes, chatConnect)
                .forEach(WorkerPool::shutdownNow);
        List<WorkerPool> writers = List.of(adminOrders, passwordHashing, realmQueries, saving, chatRecords, recording);
        writers.forEach(WorkerPool::shutdown);
        long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
        try {
            for (WorkerPool pool : writers) {
                pool.awaitIdle(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
