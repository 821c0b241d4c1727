package dev.ninegrid.server.watchdog;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a server's health checks, logs what they find, and asks for a stop when only a restart helps. */
public final class Watchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final Duration PERIOD = Duration.ofSeconds(1);

    /** A momentary fault counts as a problem for this long, so that a monitor that polls sees it. */
    private static final int SECONDS_A_FAULT_COUNTS = 60;

    private static final Duration STALLED_AFTER = Duration.ofSeconds(15);

    private final HeapGuard heap = new HeapGuard();
    private final List<HealthCheck> checks = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> secondsLeftByFault = new ConcurrentHashMap<>();
    private Set<Object> logged = Set.of();
    private volatile List<String> failing = List.of();
    private volatile long lastRunNanos = System.nanoTime();
    private volatile boolean closed;
    private volatile Consumer<String> onFatal = cause -> {};

    public void add(HealthCheck check) {
        checks.add(check);
    }

    /**
     * Starts the thread that runs the checks.
     *
     * @param stop receives the cause of a fatal problem. It must not block, and may be called more than once
     */
    public void start(Consumer<String> stop) {
        onFatal = stop;
        lastRunNanos = System.nanoTime();
        var thread = new Thread(this::run, "watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        heap.takeReserve();
        add(new JarOverwriteCheck());
        while (!closed) {
            LockSupport.parkNanos(PERIOD.toNanos());
            try {
                if (heap.staysFull()) {
                    onFatal.accept(HeapGuard.FULL);
                }
                if (!closed) {
                    runChecks();
                }
            } catch (OutOfMemoryError full) {
                // There is no memory to log with. The heap guard decides in the next few rounds whether to stop.
            } catch (RuntimeException | Error bug) {
                TimedShutdown.logError("A health check failed.", bug);
            }
        }
        heap.releaseReserve();
    }

    /** Runs every check once. Tests call this in place of {@link #start}. */
    public void runChecks() {
        List<HealthProblem> found =
                checks.stream().flatMap(check -> check.check().stream()).toList();
        List<String> before = failing;
        // Publish before logging, since logging can block when nothing reads the output.
        failing = found.stream()
                .filter(problem -> problem.severity() != HealthProblem.Severity.WARNING)
                .map(HealthProblem::message)
                .toList();
        lastRunNanos = System.nanoTime();
        secondsLeftByFault.replaceAll((fault, seconds) -> seconds - 1);
        secondsLeftByFault.values().removeIf(seconds -> seconds <= 0);
        for (HealthProblem problem : found) {
            if (problem.severity() == HealthProblem.Severity.FATAL) {
                onFatal.accept(problem.message());
            } else if (!logged.contains(problem.subject())) {
                LOG.error(problem.message(), problem.thread() == null ? null : HealthProblem.stackOf(problem.thread()));
            }
        }
        logged = found.stream().map(HealthProblem::subject).collect(Collectors.toSet());
        if (!before.isEmpty() && problems().isEmpty()) {
            LOG.warn("The server works again.");
        }
    }

    /**
     * Logs a fault that the server has survived, and reports the server as unhealthy for a minute.
     *
     * @param message must not vary from one occurrence to the next, since a repeat within that minute is not logged
     */
    public void report(String message, @Nullable Throwable cause) {
        if (secondsLeftByFault.putIfAbsent(message, SECONDS_A_FAULT_COUNTS) == null) {
            LOG.error(message, cause);
        }
    }

    /** Call first after an {@link OutOfMemoryError}. If the heap is still full, it frees some and stops the server. */
    public void checkHeap() {
        if (heap.isFull()) {
            heap.releaseReserve();
            onFatal.accept(HeapGuard.FULL);
        }
    }

    /** One message for each current problem. Any thread may call this. */
    public List<String> problems() {
        var problems = new ArrayList<>(failing);
        problems.addAll(secondsLeftByFault.keySet());
        if (!closed && System.nanoTime() - lastRunNanos > STALLED_AFTER.toNanos()) {
            problems.add("The server's health checks have stopped. Its log may be blocked, or its machine overloaded.");
        }
        return problems;
    }

    @Override
    public void close() {
        closed = true;
        heap.releaseReserve();
    }
}
