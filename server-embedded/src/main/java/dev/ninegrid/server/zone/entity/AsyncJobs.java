package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.server.zone.external.ExternalInputs;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;

/**
 * Runs a game's {@code zone.async} work on a worker pool, and calls its handler with the result on the zone's thread.
 */
public final class AsyncJobs {
    private static final int MAX_PENDING = 10_000;

    private final JobExecutor workers;
    private final ExternalInputs external;
    private final HandlerDispatcher dispatcher;
    private int pending;

    AsyncJobs(JobExecutor workers, ExternalInputs external, HandlerDispatcher dispatcher) {
        this.workers = workers;
        this.external = external;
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
        String site = handler.id().site();
        // The line is no part of the key, since an edit of the rules moves it.
        long key = StringUtils.substringBefore(site, ':').hashCode();
        dispatcher
                .transaction()
                .onCommit(() -> external.request(ExternalInputs.Source.ASYNC, key, () -> start.apply(site), result -> {
                    pending--;
                    dispatcher.run(handler, result, () -> "the result of zone.async or a ranking", null);
                    dispatcher.deliverPosted();
                }));
    }
}
