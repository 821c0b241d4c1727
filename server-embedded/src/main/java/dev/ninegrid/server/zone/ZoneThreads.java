package dev.ninegrid.server.zone;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each of a server's zones a thread, and keeps their figures. */
public final class ZoneThreads implements ZoneRunner.Starter, AutoCloseable {
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

    private final Consumer<Throwable> onFault;
    private final Set<ZoneThread> running = ConcurrentHashMap.newKeySet();
    private final LongAdder frames = new LongAdder();
    private final LongAdder lateFrames = new LongAdder();
    private final LongAdder workNanos = new LongAdder();
    private boolean closed;

    /**
     * The figures of all zones together. A frame is late if it ended more than a frame's time after it was due.
     *
     * @param lastFrameNanos of the zone that has gone longest without one
     */
    public record Pulse(long frames, long lateFrames, long workNanos, long lastFrameNanos) {}

    /** @param onFault told, on its thread, of an error that has stopped a zone */
    public ZoneThreads(Consumer<Throwable> onFault) {
        this.onFault = onFault;
    }

    @Override
    public synchronized ZoneRunner start(Function<Executor, Zone> maker, Consumer<Zone> firstTask) {
        var thread = new ZoneThread(maker, firstTask, this);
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

    void ended(ZoneThread thread, @Nullable Throwable fault) {
        running.remove(thread);
        if (fault != null) {
            onFault.accept(fault);
        }
    }

    public Pulse pulse() {
        return new Pulse(
                frames.sum(),
                lateFrames.sum(),
                workNanos.sum(),
                running.stream().mapToLong(ZoneThread::lastFrameNanos).min().orElseGet(System::nanoTime));
    }

    /** A handler that never returns cannot be named by its own thread. */
    public void nameStuckHandlers() {
        running.forEach(ZoneThread::nameStuckHandler);
    }

    /** Returns once no more frames will run, and the keeper has every player. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        running.forEach(ZoneThread::retire);
        long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
        running.forEach(thread -> thread.awaitEnd(deadline));
    }
}
