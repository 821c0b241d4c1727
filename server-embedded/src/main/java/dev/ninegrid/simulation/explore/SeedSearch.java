package dev.ninegrid.simulation.explore;

import dev.ninegrid.simulation.world.SimulatedGame;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Plays consecutive seeds on several threads, until one fails. */
public final class SeedSearch {
    /** How far the threads may run ahead of a long seed. */
    private static final int QUEUED_PER_THREAD = 16;

    /** Outside handlers, a world may be slow for a good reason, such as starting a large map. */
    private static final int ENGINE_PATIENCE_FACTOR = 6;

    private final SimulatedGame game;
    private final RunSettings settings;
    private final int threads;
    private final Duration handlerLimit;

    private record Started(SeedRun run, Future<SeedResult> result) {}

    /** @param handlerLimit the real time after which a handler that has not returned is a failure */
    public SeedSearch(SimulatedGame game, RunSettings settings, int threads, Duration handlerLimit) {
        this.game = game;
        this.settings = settings;
        this.threads = threads;
        this.handlerLimit = handlerLimit;
    }

    /**
     * Runs the search. The thread of a handler that never returns is left behind, as a daemon.
     *
     * @param timeIsUp ends the search, and cuts its last seed short
     * @param onProgress is called on this thread, about ten times a second or more
     */
    public SearchTotals run(long firstSeed, int seeds, BooleanSupplier timeIsUp, Consumer<SearchTotals> onProgress)
            throws InterruptedException {
        SearchTotals totals =
                SearchTotals.none(game.loaded().gameVersion().rules().handlerIds());
        Deque<Started> started = new ArrayDeque<>();
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
            var thread = new Thread(task, "simulate");
            thread.setDaemon(true);
            return thread;
        });
        try {
            do {
                while (started.size() < threads * QUEUED_PER_THREAD && started.size() < seeds - totals.seeds()) {
                    var run = new SeedRun(game, firstSeed + totals.seeds() + started.size(), settings);
                    started.add(new Started(run, pool.submit(run)));
                }
                SearchTotals soFar = totals;
                SeedRun lowest = started.element().run();
                totals = totals.plus(await(started.element(), () -> {
                    if (timeIsUp.getAsBoolean()) {
                        lowest.cancel();
                    }
                    onProgress.accept(soFar.plusUnfinished(lowest.frames(), lowest.reached()));
                }));
                started.remove();
                onProgress.accept(totals);
            } while (totals.failed().isEmpty() && totals.seeds() < seeds && !timeIsUp.getAsBoolean());
            return totals;
        } finally {
            started.forEach(one -> one.run().cancel());
            pool.shutdownNow();
        }
    }

    /** Only the lowest seed is watched. A later one that hangs holds its thread until its turn comes. */
    private SeedResult await(Started seed, Runnable whileWaiting) throws InterruptedException {
        var timer = new StallTimer(seed.run()::heartbeat);
        Duration engineLimit = handlerLimit.multipliedBy(ENGINE_PATIENCE_FACTOR);
        try {
            while (true) {
                Optional<SeedResult> result = timer.poll(seed.result());
                if (result.isPresent()) {
                    return result.get();
                }
                if (timer.hasStalledFor(handlerLimit) && seed.run().isInHandler()) {
                    return seed.run().asHung(handlerLimit);
                }
                if (timer.hasStalledFor(engineLimit)) {
                    return seed.run().asHung(engineLimit);
                }
                whileWaiting.run();
            }
        } catch (ExecutionException broken) {
            throw new IllegalStateException(
                    "The simulation of seed " + seed.run().seed() + " broke down.", broken.getCause());
        }
    }
}
