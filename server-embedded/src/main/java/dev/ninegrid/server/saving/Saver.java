package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.Saves;
import dev.ninegrid.server.store.StoreException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Claims and saves players on a thread of its own. It keeps each player's latest state until the database has it. */
public final class Saver implements Keeper {
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final Saves saves;
    private final StoreHealth health;
    private final Executor thread;
    private final Executor readers;
    private final Map<Long, Waiting> waiting = new ConcurrentHashMap<>();
    private final AtomicBoolean flushDue = new AtomicBoolean();

    private record Waiting(Save save, Runnable onSuperseded) {}

    /**
     * Keeps players in the database.
     *
     * @param thread runs tasks one at a time, in order
     * @param readers runs long queries, so that no claim waits for one
     */
    public Saver(Saves saves, StoreHealth health, Executor thread, Executor readers) {
        this.readers = readers;
        this.saves = saves;
        this.health = health;
        this.thread = thread;
    }

    @Override
    public CompletableFuture<Optional<Claim>> claim(long account) {
        return CompletableFuture.supplyAsync(() -> claimNow(account), thread);
    }

    private synchronized Optional<Claim> claimNow(long account) {
        // With many waiting in line, each must not sit out the database's time-out.
        if (health.problem().isEmpty() && waiting.containsKey(account)) {
            flush();
        }
        // The new epoch would void the save that is still waiting from the last visit.
        if (health.problem().isPresent() || waiting.containsKey(account)) {
            throw new IllegalStateException("The database does not work.");
        }
        try {
            return saves.claim(account);
        } catch (StoreException failure) {
            health.failed(StoreHealth.Use.WRITING, failure);
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void keep(Save save, Runnable onSuperseded) {
        waiting.put(save.accountId(), new Waiting(save, onSuperseded));
    }

    @Override
    public void flushSoon() {
        if (!waiting.isEmpty() && !flushDue.getAndSet(true)) {
            thread.execute(() -> {
                flushDue.set(false);
                flush();
            });
        }
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        return CompletableFuture.runAsync(this::flush, thread)
                .thenApplyAsync(
                        flushed -> {
                            try {
                                return saves.valuesOf(key);
                            } catch (StoreException failure) {
                                throw new UncheckedIOException(failure);
                            }
                        },
                        readers);
    }

    /** For the end, when there is no next time. Blocks until all is written, or the time is up. */
    public void flushWithin(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        flush();
        while (!waiting.isEmpty() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            flush();
        }
    }

    /** What cannot be written stays for the next time. */
    private synchronized void flush() {
        Map<Long, Waiting> batch = Map.copyOf(waiting);
        if (batch.isEmpty()) {
            return;
        }
        try {
            List<Save> refused =
                    saves.save(batch.values().stream().map(Waiting::save).toList());
            batch.forEach(waiting::remove);
            health.worked(StoreHealth.Use.SAVING);
            refused.forEach(save -> Objects.requireNonNull(batch.get(save.accountId()))
                    .onSuperseded()
                    .run());
        } catch (StoreException failure) {
            health.failed(StoreHealth.Use.SAVING, failure);
        }
    }

    public int unsaved() {
        return waiting.size();
    }
}
