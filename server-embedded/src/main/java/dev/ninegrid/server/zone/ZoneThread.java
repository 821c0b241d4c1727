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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns a zone in this process: runs its frames on absolute deadlines, and its inbox in between. */
final class ZoneThread implements ZoneRunner {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneThread.class);

    /** Past this, inputs, actions and debug requests are dropped. All else in the inbox is bounded by the connections. */
    private static final int MAX_INBOX = 100_000;

    /** A zone that falls further behind gives up the lost time, where otherwise it runs frames back to back. */
    private static final Duration MAX_CATCH_UP = Duration.ofSeconds(1);

    /** Under half of the frames that are due, for this long, count as a problem. */
    private static final int SECONDS_UNTIL_TOO_SLOW = 10;

    private static final int SECONDS_UNTIL_LOGGED = 2;
    private static final int SECONDS_UNTIL_STALLED = 5;
    private static final int SECONDS_UNTIL_CANCELLED = 30;
    private static final int SECONDS_UNTIL_ABANDONED = 35;

    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();

    /** Each fails a question that has no answer yet. */
    private final Set<Runnable> questions = ConcurrentHashMap.newKeySet();

    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final ZoneSimulation zone;
    private final Thread thread;
    private final ZoneThreads owner;
    private final Watchdog watchdog;
    private volatile long lastFrameNanos = System.nanoTime();
    private volatile boolean started;
    private volatile int secondsWithoutFrame;
    private final AtomicInteger framesSinceCheck = new AtomicInteger();
    private int secondsTooSlow;
    private boolean retired;

    ZoneThread(
            Function<Executor, ZoneSimulation> maker,
            Consumer<ZoneSimulation> firstTask,
            ZoneThreads owner,
            Watchdog watchdog) {
        this.owner = owner;
        this.watchdog = watchdog;
        zone = maker.apply(this::enqueue);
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
            execute(same -> zone.receive(message));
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
        questions.add(cancel);
        var unused = answer.whenComplete((given, failed) -> questions.remove(cancel));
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

    /** One that is slow to start does not count, since another instance would be as slow. */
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

    // Even when the frame is overdue, what has come so far is served for a while, or an overloaded zone would hear
    // nobody.
    private void serveInboxUntil(long deadline) {
        int owed = inbox.size();
        long lastChance = System.nanoTime() + MAX_CATCH_UP.toNanos();
        do {
            try {
                Runnable task = inbox.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (task != null) {
                    zone.countMessage(inbox.size() + 1);
                    task.run();
                }
            } catch (InterruptedException ignored) {
                // It was meant for a handler, or a handler did it, and it must not end the zone.
            }
            zone.dispatcher().requireNotAbandoned();
        } while (!retired && (--owed > 0 ? lastChance : deadline) - System.nanoTime() > 0);
    }

    /** The fault is the engine's own, since handlers' faults are caught. The players' state is still worth saving. */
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
            questions.forEach(Runnable::run);
            watchdog.report(
                    "The zone %s %s. Its players come back as they were last saved.".formatted(zone.title(), what),
                    cause);
        }
    }

    /** Call once a second. A zone that runs no frames is named, then has its handler cancelled, and then is replaced. */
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

    /** For a stop, which cannot wait as long as play does. */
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

    /** Java cannot kill a thread, so it is left to run, but it can no longer reach players or the database. */
    void abandon() {
        zone.dispatcher().abandon();
        fail("does not respond, and has been given up", null);
    }

    /** Tells whether it has ended within that time. */
    boolean awaitEnd(long deadlineNanos) {
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
