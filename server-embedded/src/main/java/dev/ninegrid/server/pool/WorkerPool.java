package dev.ninegrid.server.pool;

import dev.ninegrid.server.watchdog.HealthCheck;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.watchdog.Watchdog;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A thread pool that serves its jobs' owners round-robin, and reports jobs that fail, hang or wait too long. One
 * owner's jobs start in order. Threads are created on demand.
 */
public final class WorkerPool implements Executor, JobExecutor, HealthCheck {
    private final String name;
    private final PoolLimits limits;
    private final Watchdog watchdog;
    private final ExecutorService threads;
    private final Map<Object, OwnerQueue> queues = new HashMap<>();

    /** The queues that have a job waiting and are allowed to start it, in round-robin order. */
    private final Set<OwnerQueue> ready = new LinkedHashSet<>();

    private final Set<QueuedJob> running = new LinkedHashSet<>();
    private int workers;
    private long seconds;
    private boolean closed;

    /**
     * The size of a pool.
     *
     * @param reportAfter how long a job may run, or wait to start, before it is reported as a problem
     */
    public record PoolLimits(int threads, int threadsForOneOwner, Duration reportAfter) {}

    private static final class OwnerQueue {
        final Queue<QueuedJob> waiting = new ArrayDeque<>();
        int running;
    }

    private static final class QueuedJob {
        final Job job;
        final OwnerQueue queue;

        /** The value of {@code seconds} when the job was queued, and later when it started. */
        long since;

        @Nullable
        Thread thread;

        QueuedJob(Job job, OwnerQueue queue, long since) {
            this.job = job;
            this.queue = queue;
            this.since = since;
        }
    }

    public WorkerPool(String name, int priority, PoolLimits limits, Watchdog watchdog) {
        this.name = name;
        this.limits = limits;
        this.watchdog = watchdog;
        threads = Executors.newCachedThreadPool(new DefaultThreadFactory(name, true, priority));
        watchdog.add(this);
    }

    /** Submits work that belongs to no zone. */
    @Override
    public void execute(Runnable work) {
        submit(new Job(this, () -> "A task of the pool '" + name + "'", work));
    }

    /** A job submitted after {@link #shutdown} is dropped, since nobody waits for it any more. */
    @Override
    public synchronized void submit(Job job) {
        if (closed) {
            return;
        }
        OwnerQueue queue = queues.computeIfAbsent(job.owner(), first -> new OwnerQueue());
        queue.waiting.add(new QueuedJob(job, queue, seconds));
        if (queue.running < limits.threadsForOneOwner()) {
            ready.add(queue);
            if (workers < limits.threads()) {
                threads.execute(this::work);
                workers++;
            }
        }
    }

    private void work() {
        for (QueuedJob entry = next(null); entry != null; entry = next(entry)) {
            try {
                entry.job.run();
            } catch (RuntimeException | Error fault) {
                reportFailure(entry.job, fault);
            }
            // Clear the interrupt flag, so that it does not affect the next job.
            Thread.interrupted();
        }
    }

    private void reportFailure(Job job, Throwable fault) {
        try {
            watchdog.report(job.description().get() + " has failed. The log says why.", fault);
        } catch (OutOfMemoryError full) {
            // The watchdog detects a full heap by itself, and this worker must survive to save the players.
        }
    }

    /** Records that a job has finished, and takes the next. Returns null if there is none, which ends the worker. */
    private synchronized @Nullable QueuedJob next(@Nullable QueuedJob finished) {
        if (finished != null) {
            running.remove(finished);
            if (--finished.queue.running == 0 && finished.queue.waiting.isEmpty()) {
                queues.remove(finished.job.owner());
            }
            requeue(finished.queue);
        }
        if (ready.isEmpty()) {
            workers--;
            notifyAll();
            return null;
        }
        OwnerQueue queue = ready.iterator().next();
        ready.remove(queue);
        QueuedJob entry = queue.waiting.remove();
        entry.since = seconds;
        entry.thread = Thread.currentThread();
        queue.running++;
        running.add(entry);
        requeue(queue);
        return entry;
    }

    private void requeue(OwnerQueue queue) {
        if (!queue.waiting.isEmpty() && queue.running < limits.threadsForOneOwner()) {
            ready.add(queue);
        }
    }

    /** Reports each owner's oldest hung job or, if none hangs, the overdue job that has waited longest. */
    @Override
    public synchronized List<HealthProblem> check() {
        long overdue = ++seconds - limits.reportAfter().toSeconds();
        var owners = new HashSet<>();
        List<HealthProblem> hung = running.stream()
                .filter(entry -> entry.since < overdue && owners.add(entry.job.owner()))
                .map(entry -> new HealthProblem(
                        entry,
                        HealthProblem.Severity.FAILING,
                        "%s has run for %d s without ending."
                                .formatted(entry.job.description().get(), seconds - entry.since - 1),
                        entry.thread))
                .toList();
        if (!hung.isEmpty()) {
            return hung;
        }
        return queues.values().stream()
                .flatMap(queue -> Stream.ofNullable(queue.waiting.peek()))
                .filter(entry -> entry.since < overdue)
                .min(Comparator.comparingLong(entry -> entry.since))
                .map(entry -> HealthProblem.failing(
                        this,
                        "%s has waited for %d s to start. The server has more such work than it can do."
                                .formatted(entry.job.description().get(), seconds - entry.since - 1)))
                .stream()
                .toList();
    }

    /** Takes no more jobs, and finishes those that it has. */
    public synchronized void shutdown() {
        closed = true;
        threads.shutdown();
    }

    /** Takes no more jobs, drops those that wait, and interrupts those that run. */
    public synchronized void shutdownNow() {
        closed = true;
        queues.values().forEach(queue -> queue.waiting.clear());
        ready.clear();
        threads.shutdownNow();
    }

    /** Waits until it has no job left, or until the deadline on {@link System#nanoTime}. */
    public synchronized void awaitIdle(long deadlineNanos) throws InterruptedException {
        while (workers > 0 && deadlineNanos - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
        }
    }
}
