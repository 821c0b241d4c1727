package dev.ninegrid.server.social;

import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runs the chat's SQL in order on a worker thread, and completes each result on the control thread. */
public final class SocialStore {
    private final Database database;
    private final StoreHealth health;
    private final Executor worker;
    private final Executor loop;

    interface DatabaseCall<T> {
        T on(Database database) throws StoreException;
    }

    /** @param worker must run tasks one at a time */
    public SocialStore(Database database, StoreHealth health, Executor worker, Executor loop) {
        this.database = database;
        this.health = health;
        this.worker = worker;
        this.loop = loop;
    }

    /** The future fails with a {@link RequestRefusedException}, at once if the database is known to be down. */
    <T> CompletableFuture<T> read(DatabaseCall<T> work) {
        return run(StoreHealth.Operation.READING, work);
    }

    <T> CompletableFuture<T> write(DatabaseCall<T> work) {
        return run(StoreHealth.Operation.WRITING, work);
    }

    private <T> CompletableFuture<T> run(StoreHealth.Operation use, DatabaseCall<T> work) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            if (health.fails(use)) {
                                throw RequestRefusedException.noDatabase();
                            }
                            try {
                                return work.on(database);
                            } catch (StoreException failure) {
                                health.failed(StoreHealth.Operation.WRITING, failure);
                                throw RequestRefusedException.noDatabase();
                            }
                        },
                        worker)
                .whenCompleteAsync((result, failure) -> {}, loop);
    }
}
