package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.function.Failable;

/**
 * Runs a game's {@code zone.async} work on a worker pool, and calls its handler with the result on the zone's thread.
 */
public final class AsyncJobs {
    private static final int MAX_PENDING = 10_000;

    private final JobExecutor workers;
    private final Executor inbox;
    private final HandlerDispatcher dispatcher;
    private int pending;

    AsyncJobs(JobExecutor workers, Executor inbox, HandlerDispatcher dispatcher) {
        this.workers = workers;
        this.inbox = inbox;
        this.dispatcher = dispatcher;
    }

    public int pending() {
        return pending;
    }

    <T> void run(RuleSet rules, String map, Callable<T> work, Consumer<? super T> then) {
        await(
                site -> CompletableFuture.supplyAsync(
                        Failable.asSupplier(work::call),
                        task -> workers.submit(new Job(
                                this,
                                () -> "The zone.async work from %s, on the map '%s',".formatted(site, map),
                                () -> rules.runInGameContext(task)))),
                then);
    }

    /**
     * Starts asynchronous work when the calling handler commits, and later calls {@code then} as a handler of its own.
     *
     * @param start is given the file and line of the game's call
     */
    <T> void await(Function<String, CompletableFuture<T>> start, Consumer<? super T> then) {
        if (pending >= MAX_PENDING) {
            throw new IllegalStateException("A zone may wait for " + MAX_PENDING + " pieces of work. Start fewer.");
        }
        Handler<CompletableFuture<T>> handler = Handler.ofCaller("async result", done -> then.accept(done.join()));
        dispatcher.transaction().onRollback(() -> pending--);
        pending++;
        dispatcher.transaction().onCommit(() -> {
            CompletableFuture<T> result = start.apply(handler.id().site());
            var unused = result.whenCompleteAsync(
                    (value, failure) -> {
                        pending--;
                        dispatcher.run(handler, result, () -> "the result of zone.async or a ranking", null);
                        dispatcher.deliverPosted();
                    },
                    inbox);
        });
    }
}
