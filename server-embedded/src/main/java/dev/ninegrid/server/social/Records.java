package dev.ninegrid.server.social;

import dev.ninegrid.server.net.Denial;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runs the chat's SQL off the gate's thread, in order, and brings each result back to it. */
public final class Records {
    private final Database database;
    private final StoreHealth health;
    private final Executor worker;
    private final Executor loop;

    interface Work<T> {
        T on(Database database) throws StoreException;
    }

    /** The worker runs tasks one at a time. */
    public Records(Database database, StoreHealth health, Executor worker, Executor loop) {
        this.database = database;
        this.health = health;
        this.worker = worker;
        this.loop = loop;
    }

    /** It fails with a {@link Denial}, and at once if the database is known to be down. */
    <T> CompletableFuture<T> read(Work<T> work) {
        return run(StoreHealth.Use.READING, work);
    }

    <T> CompletableFuture<T> write(Work<T> work) {
        return run(StoreHealth.Use.WRITING, work);
    }

    private <T> CompletableFuture<T> run(StoreHealth.Use use, Work<T> work) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            if (health.fails(use)) {
                                throw Denial.noDatabase();
                            }
                            try {
                                return work.on(database);
                            } catch (StoreException failure) {
                                health.failed(StoreHealth.Use.WRITING, failure);
                                throw Denial.noDatabase();
                            }
                        },
                        worker)
                .whenCompleteAsync((result, failure) -> {}, loop);
    }
}
