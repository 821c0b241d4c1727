package dev.ninegrid.server.realm;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.admin.RecentPlayerTable;
import dev.ninegrid.server.store.sql.StoreException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the sessions and addresses of connected players current in the database. Call it on the control thread. */
final class SessionTracker {
    private static final Logger LOG = LoggerFactory.getLogger(SessionTracker.class);
    private static final int MAX_WRITES_IN_BATCH = 200;

    private final Database database;
    private final StoreHealth health;
    private final Executor queries;
    private final InstantSource clock;

    /** Guarded by this object's lock, as is {@link #writing}. */
    private final Deque<FailableRunnable<StoreException>> pending = new ArrayDeque<>();

    private boolean writing;
    private Instant nextCleanUp = Instant.MIN;

    SessionTracker(Database database, StoreHealth health, Executor queries, InstantSource clock) {
        this.database = database;
        this.health = health;
        this.queries = queries;
        this.clock = clock;
    }

    /**
     * Does nothing while the database is down. A session outlasts many renewal periods, so a later renewal suffices.
     */
    void note(Identity player, boolean entering) {
        if (player.owner()) {
            return;
        }
        Instant now = clock.instant();
        if (player.hasAccount()) {
            var session = AccountSession.usedAt(player.session(), now);
            write(
                    entering
                            ? () -> database.sessions().enter(player.account(), session)
                            : () -> database.sessions().renew(player.account(), session));
        }
        if (RecentPlayerTable.records(player.address())) {
            write(() -> database.recentPlayers().record(player.name(), player.address(), now));
        }
        if (now.isAfter(nextCleanUp)) {
            nextCleanUp = now.plus(RealmLink.RENEWAL_PERIOD);
            write(() -> {
                database.sessions().startUndated(now);
                database.recentPlayers().prune(now);
                database.mutes().prune(now);
            });
        }
    }

    /** One batch is written at a time, so a rush of players neither waits for the disk once each, nor blocks logins. */
    private void write(FailableRunnable<StoreException> work) {
        synchronized (this) {
            pending.add(work);
            if (writing) {
                return;
            }
            writing = true;
        }
        queries.execute(this::writePending);
    }

    /** It loops, because a further job would be dropped if the server were stopping. */
    private void writePending() {
        for (var batch = takeBatch(); !batch.isEmpty(); batch = takeBatch()) {
            try {
                if (health.problem().isEmpty()) {
                    database.writeTogether(batch);
                }
            } catch (StoreException failure) {
                health.failed(StoreHealth.Operation.WRITING, failure);
            } catch (RuntimeException bug) {
                LOG.error("Failed to store players' sessions and addresses", bug);
            }
        }
    }

    private synchronized List<FailableRunnable<StoreException>> takeBatch() {
        var batch = new ArrayList<FailableRunnable<StoreException>>();
        while (!pending.isEmpty() && batch.size() < MAX_WRITES_IN_BATCH) {
            batch.add(pending.remove());
        }
        writing = !batch.isEmpty();
        return batch;
    }
}
