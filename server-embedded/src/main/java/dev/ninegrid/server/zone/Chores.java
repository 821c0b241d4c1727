package dev.ninegrid.server.zone;

import dev.ninegrid.server.rules.Handler;
import dev.ninegrid.server.rules.Referee;
import dev.ninegrid.server.rules.Rulebook;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;

/** Runs a game's slow work off the zone's thread, and brings each result back to it. */
final class Chores {
    private static final int MAX_PENDING = 10_000;

    private final Executor workers;
    private final Executor inbox;
    private final Referee referee;
    private int pending;

    Chores(Executor workers, Executor inbox, Referee referee) {
        this.workers = workers;
        this.inbox = inbox;
        this.referee = referee;
    }

    boolean areDone() {
        return pending == 0;
    }

    <T> void run(Rulebook rules, Callable<T> work, Consumer<? super T> then) {
        await(
                () -> CompletableFuture.supplyAsync(
                        Failable.asSupplier(work::call), task -> workers.execute(() -> rules.within(task))),
                then);
    }

    <T> void await(Supplier<CompletableFuture<T>> start, Consumer<? super T> then) {
        if (pending >= MAX_PENDING) {
            throw new IllegalStateException("A zone may wait for " + MAX_PENDING + " pieces of work. Start fewer.");
        }
        Handler<CompletableFuture<T>> handler = Handler.ofCaller(done -> then.accept(done.join()));
        CompletableFuture<T> result = start.get();
        pending++;
        var unused = result.whenCompleteAsync(
                (value, failure) -> {
                    pending--;
                    referee.run(handler, result, () -> "work off the frame", null);
                    referee.deliver();
                },
                inbox);
    }
}
