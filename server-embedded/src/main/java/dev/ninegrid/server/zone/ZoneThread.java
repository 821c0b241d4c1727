package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.JavaDebugger;
import dev.ninegrid.server.watchdog.TimedShutdown;
import dev.ninegrid.server.watchdog.Watchdog;
import dev.ninegrid.server.zone.state.CommitRefusedException;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one zone on its own thread: its ticks on absolute deadlines, and its inbox in between. It also detects a zone
 * that has stalled.
 */
final class ZoneThread implements ZoneRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneThread.class);

    /**
     * Above this size, inputs, actions and debug options are dropped. Everything else in the inbox is bounded by the
     * number of connections.
     */
    private static final int MAX_INBOX = 100_000;

    /** A zone that is behind by less runs frames back to back. One that is further behind skips the lost time. */
    private static final Duration MAX_CATCH_UP = Duration.ofSeconds(1);

    /**
     * A zone that serves this many tasks in a frame stops waking for each, and reads its inbox at intervals. Waking a
     * thread costs more than handling an input.
     */
    private static final int TASKS_IN_BUSY_FRAME = 12;

    private static final Duration BUSY_INBOX_INTERVAL = Duration.ofMillis(8);

    /** Running under half of the due frames for this long is reported as a problem. */
    private static final int SECONDS_UNTIL_TOO_SLOW = 10;

    private static final int SECONDS_UNTIL_LOGGED = 2;
    private static final int SECONDS_UNTIL_STALLED = 5;
    private static final int SECONDS_UNTIL_CANCELLED = 30;
    private static final int SECONDS_UNTIL_ABANDONED = 35;

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();

    /** Each task cancels one query that has not been answered yet. */
    private final Set<Runnable> pendingQueries = ConcurrentHashMap.newKeySet();

    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final ZoneSimulation zone;
    private final Thread thread;
    private final ZoneThreads owner;
    private final Watchdog watchdog;
    private volatile long lastFrameNanos = System.nanoTime();
    private volatile boolean started;
    private volatile int secondsWithoutFrame;
    private final AtomicInteger framesSinceCheck = new AtomicInteger();
    private int tasksInLastFrame;
    private int secondsTooSlow;
    private boolean retired;

    ZoneThread(
            Function<Executor, ZoneSimulation> factory,
            Consumer<ZoneSimulation> firstTask,
            ZoneThreads owner,
            Watchdog watchdog) {
        this.owner = owner;
        this.watchdog = watchdog;
        zone = factory.apply(this::enqueue);
        enqueue(() -> firstTask.accept(zone));
        execute(loaded -> started = true);
        thread = new Thread(this::run, "zone-" + zone.id());
        thread.setDaemon(true);
    }

    void start() {
        try {
            thread.start();
        } catch (OutOfMemoryError noMoreThreads) {
            fail("could not get a thread", noMoreThreads);
        }
    }

    private void enqueue(Runnable task) {
        if (!failure.isDone()) {
            inbox.add(task);
        }
    }

    @Override
    public void send(ZoneMessage message) {
        boolean droppable = message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Act
                || message instanceof ZoneMessage.Debug;
        if (!droppable || inbox.size() < MAX_INBOX) {
            enqueue(() -> zone.receive(message));
        }
    }

    @Override
    public void execute(Consumer<ZoneSimulation> task) {
        enqueue(() -> zone.whenLoaded(task));
    }

    @Override
    public <T> CompletableFuture<T> ask(Function<ZoneSimulation, T> question) {
        CompletableFuture<T> answer = ZoneRunner.super.ask(question);
        Runnable cancel = () -> answer.cancel(false);
        pendingQueries.add(cancel);
        var unused = answer.whenComplete((given, failed) -> pendingQueries.remove(cancel));
        if (failure.isDone()) {
            cancel.run();
        }
        return answer;
    }

    @Override
    public void retire() {
        stop(true);
    }

    void stop(boolean forGood) {
        enqueue(() -> {
            var unused = zone.stop(forGood).thenRun(() -> retired = true);
        });
    }

    /** A zone that is merely slow to start does not count as stalled, since another instance would be as slow. */
    @Override
    public boolean isStalled() {
        return zone.isWaitingForDatabase() || (started && secondsWithoutFrame >= SECONDS_UNTIL_STALLED);
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    long lastFrameNanos() {
        return lastFrameNanos;
    }

    private void run() {
        try {
            runFrames();
        } catch (CommitRefusedException refused) {
            fail("could not be saved, since another server has taken over a part of it", null);
        } catch (RuntimeException | Error fault) {
            if (fault instanceof OutOfMemoryError) {
                watchdog.checkHeap();
            }
            if (!failure.isDone()) {
                recoverFrom(fault);
            }
        } finally {
            owner.ended(this);
        }
    }

    private void runFrames() {
        long deadline = System.nanoTime() + FrameRate.PERIOD.toNanos();
        serveInboxUntil(deadline);
        while (!retired) {
            long start = System.nanoTime();
            zone.tick(start - deadline, played -> {});
            long end = System.nanoTime();
            long late = end - deadline;
            lastFrameNanos = end;
            framesSinceCheck.incrementAndGet();
            owner.count(end - start, late > FrameRate.PERIOD.toNanos());
            if (late > MAX_CATCH_UP.toNanos()) {
                LOG.warn("The zone {} stood still for {} ms", zone.title(), TimeUnit.NANOSECONDS.toMillis(late));
                deadline += late;
            }
            deadline += FrameRate.PERIOD.toNanos();
            if (!retired) {
                serveInboxUntil(deadline);
            }
        }
    }

    // The tasks that are queued when the frame is due still run before it, even if it is overdue. Otherwise an input
    // that came in time could miss its frame, and an overloaded zone would never read its inputs.
    private void serveInboxUntil(long deadline) {
        boolean busy = tasksInLastFrame >= TASKS_IN_BUSY_FRAME;
        tasksInLastFrame = 0;
        for (long left = deadline - System.nanoTime(); left > 0 && !retired; left = deadline - System.nanoTime()) {
            if (!serveTask(busy ? 0 : left) && busy) {
                LockSupport.parkNanos(Math.min(left, BUSY_INBOX_INTERVAL.toNanos()));
            }
        }
        long backlogDeadline = System.nanoTime() + MAX_CATCH_UP.toNanos();
        int backlog = inbox.size();
        do {
            serveTask(0);
        } while (!retired && --backlog > 0 && backlogDeadline - System.nanoTime() > 0);
    }

    /** Returns false if no task has come in that time. */
    private boolean serveTask(long waitNanos) {
        Runnable task = null;
        try {
            task = retired ? null : inbox.poll(waitNanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException ignored) {
            // The interrupt was meant for a handler, or came from one. It must not end the zone.
        }
        if (task != null) {
            tasksInLastFrame++;
            zone.countMessage(inbox.size() + 1);
            task.run();
        }
        zone.dispatcher().requireNotAbandoned();
        return task != null;
    }

    /** Handles a bug in the engine; faults of handlers are caught earlier. The players' state is still worth saving. */
    private void recoverFrom(Throwable fault) {
        try {
            zone.saveAfterFault();
        } catch (RuntimeException | Error again) {
            TimedShutdown.logError("The players of a zone that has failed could not be saved.", again);
        } finally {
            fail("has failed", fault);
        }
    }

    private void fail(String what, @Nullable Throwable cause) {
        if (failure.complete(null)) {
            owner.failed(this);
            inbox.clear();
            pendingQueries.forEach(Runnable::run);
            watchdog.report(
                    "The zone %s %s. Its players come back as they were last saved.".formatted(zone.title(), what),
                    cause);
        }
    }

    /**
     * Call once a second. A zone that runs no frames is first reported, then has its handler cancelled, and finally is
     * abandoned and replaced.
     */
    Optional<HealthProblem> check() {
        int frames = framesSinceCheck.getAndSet(0);
        int seconds = frames == 0 ? secondsWithoutFrame + 1 : 0;
        secondsWithoutFrame = seconds;
        secondsTooSlow = frames < FrameRate.PER_SECOND / 2 ? secondsTooSlow + 1 : 0;
        if (seconds < SECONDS_UNTIL_LOGGED) {
            return checkWhileRunning(frames);
        }
        String cause = zone.dispatcher()
                .runningHandler()
                .map(handler -> ", since " + handler + " does not return")
                .orElse("");
        if (seconds >= SECONDS_UNTIL_CANCELLED && !JavaDebugger.mayBeAttached()) {
            if (seconds < SECONDS_UNTIL_ABANDONED) {
                cancelHandler();
            } else {
                abandon();
            }
        }
        return Optional.of(new HealthProblem(
                this,
                seconds < SECONDS_UNTIL_STALLED ? HealthProblem.Severity.WARNING : HealthProblem.Severity.FAILING,
                "The zone %s has run no frame for %d s%s.%s"
                        .formatted(
                                zone.title(),
                                seconds,
                                cause,
                                failure.isDone() ? " It has been replaced, but only a restart frees its thread." : ""),
                thread));
    }

    private Optional<HealthProblem> checkWhileRunning(int frames) {
        if (zone.isWaitingForDatabase()) {
            return Optional.of(HealthProblem.failing(
                    this,
                    "The zone " + zone.title()
                            + " cannot open, since its saved state cannot be loaded. The log says why."));
        }
        if (secondsTooSlow < SECONDS_UNTIL_TOO_SLOW) {
            return Optional.empty();
        }
        return Optional.of(new HealthProblem(
                this,
                HealthProblem.Severity.FAILING,
                "The zone %s runs only %d of its %d frames a second. Its rules do too much, or the machine is overloaded."
                        .formatted(zone.title(), frames, FrameRate.PER_SECOND),
                thread));
    }

    /** Used while the server stops, which cannot wait for the usual time limit. */
    void cancelHandlerIfStuck() {
        if (System.nanoTime() - lastFrameNanos > MAX_CATCH_UP.toNanos()) {
            cancelHandler();
        }
    }

    /** Interrupts the handler that is running, if one is, and makes its next call of the API throw. */
    private void cancelHandler() {
        zone.dispatcher().cancelHandler().ifPresent(handler -> {
            thread.interrupt();
            watchdog.report(
                    "The zone %s stood still, so %s has been cancelled.".formatted(zone.title(), handler), null);
        });
    }

    /** Java cannot kill a thread, so it is left running, but it can no longer reach players or the database. */
    void abandon() {
        zone.dispatcher().abandon();
        fail("does not respond, and has been given up", null);
    }

    /** Returns whether the thread has ended by the deadline. */
    boolean awaitEnd(long deadlineNanos) {
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
