package dev.ninegrid.server.realm;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.sql.StoreException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.function.FailableRunnable;

/** Keeps the sessions and addresses of connected players current in the database. Call it on the control thread. */
final class SessionTracker {
    private final Database database;
    private final StoreHealth health;
    private final Executor queries;
    private final InstantSource clock;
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
        write(() -> database.recentPlayers().record(player.name(), player.address(), now));
        if (now.isAfter(nextCleanUp)) {
            nextCleanUp = now.plus(RealmLink.RENEWAL_PERIOD);
            write(() -> {
                database.sessions().startUndated(now);
                database.recentPlayers().prune(now);
                database.mutes().prune(now);
            });
        }
    }

    private void write(FailableRunnable<StoreException> work) {
        queries.execute(() -> {
            try {
                if (health.problem().isEmpty()) {
                    work.run();
                }
            } catch (StoreException failure) {
                health.failed(StoreHealth.Operation.WRITING, failure);
            }
        });
    }
}
