package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.CommitWriter;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.OutgoingMail;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.WorldCommit;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * The world store of a real server. It writes zones' commits on its own thread, and keeps them in memory until the
 * database has them.
 */
public final class SqlWorldStore implements WorldStore {
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final Database database;
    private final StoreHealth health;
    private final StoreExecutors threads;
    private final ClaimAcquirer claims;
    private final long outbox;
    private final Queue<CompletableFuture<Void>> flushWaiters = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean flushDue = new AtomicBoolean();
    private final AtomicInteger refusals = new AtomicInteger();

    /**
     * Guards the next three fields. The store's own monitor would not do, since that is held during database writes.
     */
    private final Object pendingLock = new Object();

    private PendingCommits waiting = new PendingCommits();
    private PendingCommits beingWritten = new PendingCommits();
    private long lastMessage;

    /**
     * The executors that the store runs on.
     *
     * @param writer runs tasks one at a time, in order
     * @param readers runs queries, so that no write waits for one
     * @param timer runs a short task after a delay
     */
    public record StoreExecutors(Executor writer, Executor readers, BiConsumer<Duration, Runnable> timer) {}

    private interface ReadQuery<T> {
        T run() throws StoreException;
    }

    public SqlWorldStore(Database database, StoreHealth health, StoreExecutors threads, boolean inCluster) {
        this.database = database;
        this.health = health;
        this.threads = threads;
        claims = new ClaimAcquirer(database, health, threads, inCluster, this::flush);
        outbox = database.servers().newId();
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        return claims.claim(account);
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
        return claims.claim(zone);
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {
        synchronized (pendingLock) {
            waiting.add(changes, listener, lastMessage + 1);
            lastMessage += changes.messages().size();
        }
        flushSoon();
    }

    /**
     * Completes when the database has accepted or refused everything committed so far. These futures complete in order.
     */
    public CompletableFuture<Void> whenWritten() {
        var written = new CompletableFuture<Void>();
        flushWaiters.add(written);
        flushSoon();
        return written;
    }

    private void flushSoon() {
        if (!flushDue.getAndSet(true)) {
            threads.writer().execute(this::flushAndRetry);
        }
    }

    /** After a failure, new commits wait for the retry too. */
    private void flushAndRetry() {
        flushDue.set(false);
        boolean written = false;
        try {
            written = flush();
        } finally {
            if (!written && !flushDue.getAndSet(true)) {
                threads.timer().accept(RETRY_PAUSE, () -> threads.writer().execute(this::flushAndRetry));
            }
        }
    }

    /** Returns whether all pending commits were written. After a failure they stay pending. */
    private synchronized boolean flush() {
        int waiterCount = flushWaiters.size();
        PendingCommits batch;
        synchronized (pendingLock) {
            batch = waiting;
            beingWritten = batch;
            waiting = new PendingCommits();
        }
        List<PendingCommits.CommitGroup> groups = batch.groups();
        CommitWriter.CommitOutcome outcome = null;
        try {
            outcome = groups.isEmpty() ? null : write(groups);
        } catch (StoreException failure) {
            health.failed(StoreHealth.Operation.SAVING, failure);
            return false;
        } finally {
            synchronized (pendingLock) {
                beingWritten = new PendingCommits();
                if (outcome == null) {
                    batch.addAll(waiting);
                    waiting = batch;
                }
            }
        }
        if (outcome != null) {
            health.worked(StoreHealth.Operation.SAVING);
            report(groups, outcome);
        }
        for (; waiterCount > 0; waiterCount--) {
            flushWaiters.remove().complete(null);
        }
        return true;
    }

    private CommitWriter.CommitOutcome write(List<PendingCommits.CommitGroup> groups) throws StoreException {
        return database.commits().write(commitsOf(groups), claims.serverId(), outbox);
    }

    private static List<WorldCommit> commitsOf(List<PendingCommits.CommitGroup> groups) {
        return groups.stream().map(PendingCommits.CommitGroup::toCommit).toList();
    }

    private void report(List<PendingCommits.CommitGroup> groups, CommitWriter.CommitOutcome outcome) {
        Set<PlayerSave> superseded = Set.copyOf(outcome.superseded());
        Set<Long> undeliverable =
                outcome.undeliverable().stream().map(OutgoingMail::number).collect(Collectors.toSet());
        refusals.addAndGet(outcome.refused().size());
        for (int index = 0; index < groups.size(); index++) {
            PendingCommits.CommitGroup group = groups.get(index);
            if (outcome.refused().contains(index)) {
                group.listeners().forEach(CommitListener::refused);
            } else {
                group.players().stream()
                        .filter(player -> !superseded.isEmpty() && superseded.contains(player.save()))
                        .forEach(
                                player -> player.zone().superseded(player.save().accountId()));
                group.messages()
                        .forEach(sent -> sent.sender().sent(sent.envelope(), !undeliverable.contains(sent.number())));
            }
        }
    }

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most) {
        return read(() -> database.messages().after(account, game, after, most));
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
        return claims.holdsAnything()
                ? read(() -> database.servers().poll(claims.serverId(), game))
                : CompletableFuture.completedFuture(ServerTable.ServerRequests.NONE);
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        return CompletableFuture.runAsync(this::flush, threads.writer())
                .thenCompose(flushed -> read(() -> database.saves().valuesOf(key)));
    }

    /** Fails at once while the database is known to be down, so that no queue builds up. */
    private <T> CompletableFuture<T> read(ReadQuery<T> query) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        if (health.fails(StoreHealth.Operation.READING)) {
                            throw new IOException("The database does not work.");
                        }
                        return query.run();
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                threads.readers());
    }

    /**
     * Blocks until everything is written, or until the deadline on {@link System#nanoTime}. Call it when the server
     * stops.
     *
     * @return the changes that the database has not taken
     */
    public Optional<UnsavedChanges> close(long deadline) {
        while (!flush()) {
            if (deadline - System.nanoTime() <= 0) {
                synchronized (pendingLock) {
                    return Optional.of(new UnsavedChanges(
                            database.stamp(), claims.serverId(), outbox, commitsOf(waiting.groups())));
                }
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
        try {
            if (health.problem().isEmpty()) {
                claims.releaseAll();
                database.messages().closeOutbox(outbox);
            }
        } catch (StoreException failure) {
            // That is harmless: the next server finds that this one does not respond.
            health.failed(StoreHealth.Operation.WRITING, failure);
        }
        return Optional.empty();
    }

    /** The number of players whose latest state is waiting for the database. */
    public int unsaved() {
        synchronized (pendingLock) {
            return Math.max(waiting.playerCount(), beingWritten.playerCount());
        }
    }

    /** How many times the database has refused a zone's changes. */
    public int refusals() {
        return refusals.get();
    }
}
