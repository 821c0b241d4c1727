package dev.ninegrid.server.zone;

import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts a thread for each of a server's zones, monitors them, and collects their frame statistics. */
public final class ZoneThreads implements ZoneRunner.ZoneStarter, AutoCloseable {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(8);

    /** While the server stops, a zone that has not ended has its running handler cancelled at this interval. */
    private static final Duration TIME_FOR_A_HANDLER = Duration.ofSeconds(2);

    /** Each abandoned thread may use a whole core for ever. */
    private static final int MAX_ABANDONED = 16;

    private final Watchdog watchdog;
    private final Set<ZoneThread> running = ConcurrentHashMap.newKeySet();

    /** The zones that have failed, and whose threads have not ended. */
    private final Set<ZoneThread> abandoned = ConcurrentHashMap.newKeySet();

    private final AtomicInteger failures = new AtomicInteger();
    private final LongAdder frames = new LongAdder();
    private final LongAdder lateFrames = new LongAdder();
    private final LongAdder workNanos = new LongAdder();
    private boolean closed;

    /**
     * Totals over all zones. A frame is late if it ended more than one frame time after it was due.
     *
     * @param lastFrameNanos when the zone that has gone longest without a frame ran its last one
     */
    public record FrameStats(long frames, long lateFrames, long workNanos, long lastFrameNanos) {}

    public ZoneThreads(Watchdog watchdog) {
        this.watchdog = watchdog;
        watchdog.add(this::check);
    }

    @Override
    public synchronized ZoneRunner start(
            Function<Executor, ZoneSimulation> factory, Consumer<ZoneSimulation> firstTask) {
        var thread = new ZoneThread(factory, firstTask, this, watchdog);
        if (!closed) {
            running.add(thread);
            thread.start();
        }
        return thread;
    }

    void count(long work, boolean late) {
        frames.increment();
        lateFrames.add(late ? 1 : 0);
        workNanos.add(work);
    }

    synchronized void failed(ZoneThread thread) {
        failures.incrementAndGet();
        if (running.remove(thread) && !thread.awaitEnd(System.nanoTime())) {
            abandoned.add(thread);
        }
    }

    synchronized void ended(ZoneThread thread) {
        running.remove(thread);
        abandoned.remove(thread);
    }

    /** How many zones have failed or been abandoned so far. */
    public int failures() {
        return failures.get();
    }

    public FrameStats frameStats() {
        return new FrameStats(
                frames.sum(),
                lateFrames.sum(),
                workNanos.sum(),
                running.stream().mapToLong(ZoneThread::lastFrameNanos).min().orElseGet(System::nanoTime));
    }

    private List<HealthProblem> check() {
        if (abandoned.size() >= MAX_ABANDONED) {
            return List.of(new HealthProblem(
                    this,
                    HealthProblem.Severity.FATAL,
                    MAX_ABANDONED + " zones are stuck in handlers that never return.",
                    null));
        }
        return Stream.concat(List.copyOf(abandoned).stream(), running.stream())
                .flatMap(thread -> thread.check().stream())
                .toList();
    }

    /**
     * Returns once no more frames will run, and the world store has the last commit of every zone that has not failed.
     */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        running.forEach(thread -> thread.stop(false));
        for (long left = TIME_TO_STOP.dividedBy(TIME_FOR_A_HANDLER); left > 0; left--) {
            long deadline = System.nanoTime() + TIME_FOR_A_HANDLER.toNanos();
            running.stream()
                    .filter(thread -> !thread.awaitEnd(deadline))
                    .toList()
                    .forEach(left > 1 ? ZoneThread::cancelHandlerIfStuck : ZoneThread::abandon);
        }
    }
}
