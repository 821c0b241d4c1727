package dev.ninegrid.server.pool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.watchdog.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    private final Watchdog watchdog = new Watchdog();
    private final Semaphore started = new Semaphore(0);
    private final Semaphore release = new Semaphore(0);
    private WorkerPool pool;

    private void start(int threads, int threadsForOneOwner) {
        pool = new WorkerPool(
                "test",
                Thread.NORM_PRIORITY,
                new WorkerPool.PoolLimits(threads, threadsForOneOwner, Duration.ofSeconds(10)),
                watchdog);
    }

    @AfterEach
    void stop() {
        pool.shutdownNow();
        release.release(1_000);
    }

    private void hang(String owner) {
        pool.submit(new Job(owner, () -> "The job of " + owner, () -> {
            started.release();
            release.acquireUninterruptibly();
        }));
    }

    private void pass(int seconds) {
        IntStream.range(0, seconds).forEach(second -> watchdog.runChecks());
    }

    private void awaitIdle() throws InterruptedException {
        pool.awaitIdle(System.nanoTime() + Duration.ofMinutes(1).toNanos());
    }

    @Test
    void oneOwnersHungJobsStarveNobodyElseAndAreNamedOnce() throws Exception {
        start(16, 8);
        IntStream.range(0, 64).forEach(job -> hang("east"));
        started.acquire(8);

        var other = new CountDownLatch(1);
        pool.submit(new Job("west", () -> "The job of west", other::countDown));
        other.await();

        assertEquals(0, started.availablePermits());
        pass(10);
        assertEquals(List.of(), watchdog.problems());
        pass(1);
        assertTrue(watchdog.problems().contains("The job of east has run for 10 s without ending."));
        assertEquals(
                1,
                watchdog.problems().stream()
                        .filter(problem -> problem.contains("east"))
                        .count());
        release.release(64);
        awaitIdle();
        pass(1);
        assertEquals(List.of(), watchdog.problems());
    }

    @Test
    void ownersTakeTurnsAndEachKeepsItsOrder() throws Exception {
        start(1, 1);
        hang("first");
        started.acquire();
        var order = new CopyOnWriteArrayList<String>();
        for (String job : List.of("a1", "a2", "a3", "b1", "b2", "c1")) {
            pool.submit(new Job(job.charAt(0), () -> job, () -> order.add(job)));
        }

        release.release();
        awaitIdle();

        assertEquals(List.of("a1", "b1", "c1", "a2", "b2", "a3"), order);
    }

    @Test
    void queueThatMovesTooSlowlyIsReported() throws Exception {
        start(1, 1);
        IntStream.range(0, 3).forEach(job -> hang("east"));
        started.acquire();

        pass(6);
        release.release();
        started.acquire();
        pass(5);

        assertLinesMatch(List.of("The job of east has waited for 10 s to start.*"), watchdog.problems());
    }

    @Test
    void jobThatThrowsIsReportedForAMinuteAndTheNextRuns() throws Exception {
        start(1, 1);
        var next = new CountDownLatch(1);

        pool.execute(() -> {
            throw new NoClassDefFoundError("gone");
        });
        pool.execute(next::countDown);
        next.await();
        awaitIdle();

        pass(59);
        assertEquals(List.of("A task of the pool 'test' has failed. The log says why."), watchdog.problems());
        pass(1);
        assertEquals(List.of(), watchdog.problems());
    }
}
