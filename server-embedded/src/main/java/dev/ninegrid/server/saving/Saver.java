package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.Saves;
import dev.ninegrid.server.store.StoreException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims and saves players on a thread of its own. It keeps each player's latest state until the database has it. */
public final class Saver implements Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(Saver.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final Saves saves;
    private final StoreHealth health;
    private final Executor thread;
    private final Executor readers;
    private final boolean inCluster;
    private final Map<Long, Kept> waiting = new ConcurrentHashMap<>();
    private final Queue<CompletableFuture<Void>> watchers = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean flushDue = new AtomicBoolean();

    /** Not the saver's own monitor, which is held while the database is written to. */
    private final Object keeping = new Object();

    /**
     * Keeps players in the database.
     *
     * @param thread runs tasks one at a time, in order
     * @param readers runs long queries, so that no claim waits for one
     * @param inCluster there, a passed epoch means that this node has been given up, so that half a deal must not be saved
     */
    public Saver(Saves saves, StoreHealth health, Executor thread, Executor readers, boolean inCluster) {
        this.inCluster = inCluster;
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
        } catch (RuntimeException bug) {
            LOG.error("The account {} could not be loaded", account, bug);
            throw bug;
        }
    }

    @Override
    public void keep(List<Kept> together) {
        synchronized (keeping) {
            together.forEach(kept -> waiting.merge(
                    kept.save().accountId(),
                    kept,
                    (older, newer) ->
                            new Kept(newer.save(), older.hasDealt() || newer.hasDealt(), newer.onSuperseded())));
        }
    }

    /** Completes when the database has all that has been kept so far. They complete in order. */
    public CompletableFuture<Void> whenWritten() {
        var written = new CompletableFuture<Void>();
        watchers.add(written);
        flushSoon();
        return written;
    }

    /** Comes before any later claim. If it fails, those still void the old ones, each by itself. */
    public void voidClaims(Collection<Long> accounts) {
        if (accounts.isEmpty()) {
            return;
        }
        thread.execute(() -> {
            try {
                saves.voidClaims(accounts);
            } catch (StoreException failure) {
                health.failed(StoreHealth.Use.WRITING, failure);
            }
        });
    }

    @Override
    public void flushSoon() {
        if ((!waiting.isEmpty() || !watchers.isEmpty()) && !flushDue.getAndSet(true)) {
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

    /** For the end, when there is no next time. Blocks until all is written, or the deadline on {@link System#nanoTime}. */
    public void flushUntil(long deadline) {
        flush();
        while (!waiting.isEmpty() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            flush();
        }
    }

    /** What cannot be written stays for the next time. */
    private synchronized void flush() {
        int watching = watchers.size();
        Map<Long, Kept> batch;
        synchronized (keeping) {
            batch = Map.copyOf(waiting);
        }
        if (batch.isEmpty() || write(batch)) {
            for (; watching > 0; watching--) {
                watchers.remove().complete(null);
            }
        }
    }

    private boolean write(Map<Long, Kept> batch) {
        try {
            List<Save> refused = saves.save(
                    batch.values().stream().map(Kept::save).toList(),
                    save -> inCluster
                            && Objects.requireNonNull(batch.get(save.accountId()))
                                    .hasDealt());
            batch.forEach(waiting::remove);
            health.worked(StoreHealth.Use.SAVING);
            refused.forEach(save -> Objects.requireNonNull(batch.get(save.accountId()))
                    .onSuperseded()
                    .run());
            return true;
        } catch (StoreException failure) {
            health.failed(StoreHealth.Use.SAVING, failure);
            return false;
        }
    }

    public int unsaved() {
        return waiting.size();
    }
}
