package dev.ninegrid.server;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The threads of one server that do what must not hold up a frame. Each is made when it is first needed. */
final class Pools {
    private static final int HALF_THE_CORES = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    final ExecutorService searchers = pool("paths", Math.max(2, HALF_THE_CORES), Thread.NORM_PRIORITY);
    /** A game's slow work may wait on the network as well as compute. */
    final ExecutorService chores = pool("game-work", 8, Thread.MIN_PRIORITY);

    final ScheduledExecutorService watch =
            Executors.newScheduledThreadPool(2, new DefaultThreadFactory("game-watch", true));
    final ExecutorService indexer = pool("path-index", 1, Thread.MIN_PRIORITY);
    final ExecutorService handshakers = pool("tls", HALF_THE_CORES, Thread.NORM_PRIORITY);

    /** Each hash takes 19 MB. */
    final ExecutorService hashers = pool("passwords", Math.min(4, HALF_THE_CORES), Thread.MIN_PRIORITY);

    final ExecutorService clerks = pool("realm", 2, Thread.NORM_PRIORITY);
    final ExecutorService saving = pool("saves", 1, Thread.NORM_PRIORITY);
    final ExecutorService recording = pool("recordings", 1, Thread.NORM_PRIORITY);
    final ExecutorService chatRecords = pool("chat-records", 1, Thread.NORM_PRIORITY);
    final ExecutorService dialling = pool("chat-dial", 1, Thread.NORM_PRIORITY);
    final ScheduledExecutorService steward =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("steward", true));

    /** What comes after the stop is dropped, since nobody waits for it any more. */
    private static ExecutorService pool(String name, int threads, int priority) {
        return new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new DefaultThreadFactory(name, true, priority),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Lets what uses the database or the disk finish, and breaks off the rest. */
    void stop() {
        Stream.of(watch, chores, searchers, indexer, handshakers, dialling).forEach(ExecutorService::shutdownNow);
        List<ExecutorService> writers = List.of(steward, hashers, clerks, saving, chatRecords, recording);
        writers.forEach(ExecutorService::shutdown);
        long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
        try {
            for (ExecutorService pool : writers) {
                var unused = pool.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
