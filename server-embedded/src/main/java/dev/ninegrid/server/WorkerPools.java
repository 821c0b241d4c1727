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

/** The threads of one server that do what must not hold up a frame. */
final class WorkerPools {
    private static final int HALF_THE_CORES = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(4);
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(30);
    private static final Duration GAME_PATIENCE = Duration.ofMinutes(1);

    /** For work that play does not depend on. */
    private static final Duration OPTIONAL_PATIENCE = Duration.ofHours(1);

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
        pathSearches = pool("paths", Math.max(2, HALF_THE_CORES), Thread.NORM_PRIORITY, USUAL_PATIENCE);
        pathTraces = pool("path-traces", 1, Thread.MIN_PRIORITY, OPTIONAL_PATIENCE);
        // A game's slow work mostly waits on the network, and one zone's may hang without taking the others' threads.
        asyncJobs = new WorkerPool(
                "game-work", Thread.MIN_PRIORITY, new WorkerPool.PoolLimits(256, 8, GAME_PATIENCE), watchdog);
        gameWatch = pool("game-watch", 1, Thread.NORM_PRIORITY, GAME_PATIENCE);
        pathIndex = pool("path-index", 1, Thread.MIN_PRIORITY, OPTIONAL_PATIENCE);
        tlsHandshakes = pool("tls", HALF_THE_CORES, Thread.NORM_PRIORITY, USUAL_PATIENCE);
        // Each hash takes 19 MB, and a full line of logins takes over three minutes.
        passwordHashing = pool("passwords", Math.min(4, HALF_THE_CORES), Thread.MIN_PRIORITY, Duration.ofMinutes(5));
        realmQueries = pool("realm", 2, Thread.NORM_PRIORITY, USUAL_PATIENCE);
        saving = pool("saves", 1, Thread.NORM_PRIORITY, USUAL_PATIENCE);
        recording = pool("recordings", 1, Thread.NORM_PRIORITY, USUAL_PATIENCE);
        chatRecords = pool("chat-records", 1, Thread.NORM_PRIORITY, USUAL_PATIENCE);
        chatConnect = pool("chat-dial", 1, Thread.NORM_PRIORITY, GAME_PATIENCE);
        adminOrders = pool("steward", 1, Thread.NORM_PRIORITY, USUAL_PATIENCE);
    }

    private WorkerPool pool(String name, int threads, int priority, Duration patience) {
        return new WorkerPool(name, priority, new WorkerPool.PoolLimits(threads, threads, patience), watchdog);
    }

    /** The task must be short, since all share one thread. */
    void after(Duration delay, Runnable task) {
        var unused = timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void schedule(WorkerPool pool, Duration delay, Job job) {
        after(delay, () -> pool.submit(job));
    }

    /** Runs a task again and again, with a pause after each run. One that throws is reported, and runs again too. */
    void repeat(WorkerPool pool, Duration pause, String description, Runnable task) {
        schedule(pool, pause, new Job(pool, () -> description, () -> {
            try {
                task.run();
            } finally {
                repeat(pool, pause, description, task);
            }
        }));
    }

    /** Lets what uses the database or the disk finish, and breaks off the rest. */
    void stop() {
        timer.shutdownNow();
        Stream.of(gameWatch, asyncJobs, pathSearches, pathTraces, pathIndex, tlsHandshakes, chatConnect)
                .forEach(WorkerPool::shutdownNow);
        List<WorkerPool> writers = List.of(adminOrders, passwordHashing, realmQueries, saving, chatRecords, recording);
        writers.forEach(WorkerPool::shutdown);
        long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
        try {
            for (WorkerPool pool : writers) {
                pool.awaitIdle(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
