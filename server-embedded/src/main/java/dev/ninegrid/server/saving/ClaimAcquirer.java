package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.ClaimAttempt;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Claims players and zones for one server, among others that share its database.
 *
 * <p>It takes nothing from a server that answers: that one hands a player over with their last changes, and keeps its zones.
 * One that has not answered for five seconds counts as dead. If it is not, epochs refuse what it still tries to save.
 */
final class ClaimAcquirer {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimAcquirer.class);
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int MIN_TRIES = 8;

    final long server;

    private final Database database;
    private final StoreHealth health;
    private final Executor thread;
    private final BiConsumer<Duration, Runnable> timer;
    private final BooleanSupplier flush;
    private volatile boolean registered;

    /** One try. Empty to try again after a pause. */
    private interface ClaimStep<T> {
        Optional<T> make() throws StoreException;
    }

    /**
     * The time that another server has to respond. It goes by the clock, since each round of tries takes long when a thousand
     * players wait for a dead server. A few tries are needed too, in case it was this server that stood still.
     */
    private final class ResponseDeadline {
        private volatile boolean timeIsUp;
        private int tries;

        /** Call for each try. The time runs from the second, since most claims need only one. */
        boolean isOver() {
            if (++tries == 2) {
                timer.accept(PATIENCE.minus(PAUSE), () -> timeIsUp = true);
            }
            return timeIsUp && tries > MIN_TRIES;
        }
    }

    /** @param flush writes all that waits, and tells whether it could. A new epoch would void what is left */
    ClaimAcquirer(
            Database database,
            StoreHealth health,
            SqlWorldStore.StoreExecutors threads,
            boolean inCluster,
            BooleanSupplier flush) {
        this.database = database;
        this.health = health;
        this.flush = flush;
        thread = threads.writer();
        timer = threads.timer();
        server = inCluster ? ServerTable.CLUSTER : database.servers().newId();
    }

    /** Whether other servers may have anything to ask of it. */
    boolean holdsAnything() {
        return registered || server == ServerTable.CLUSTER;
    }

    CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        var wait = new ResponseDeadline();
        return retry(() -> {
            ClaimAttempt<PlayerClaim> attempt = database.saves().claim(account, server, wait.isOver());
            if (attempt instanceof ClaimAttempt.Granted<PlayerClaim> granted) {
                return Optional.of(Optional.of(granted.claim()));
            }
            return attempt instanceof ClaimAttempt.Gone ? Optional.of(Optional.empty()) : Optional.empty();
        });
    }

    CompletableFuture<ZoneClaim> claim(ZoneAddress address) {
        return retry(new ZoneClaimStep(address));
    }

    private final class ZoneClaimStep implements ClaimStep<ZoneClaim> {
        private final ZoneAddress address;
        private final Set<Long> running = new HashSet<>();
        private long asked;
        private long question;
        private ResponseDeadline wait = new ResponseDeadline();

        ZoneClaimStep(ZoneAddress address) {
            this.address = address;
        }

        @Override
        public Optional<ZoneClaim> make() throws StoreException {
            if (asked != 0 && database.servers().hasAnswered(asked, question)) {
                if (!address.key().isEmpty()) {
                    throw new ZoneInUseException();
                }
                running.add(asked);
                LOG.warn(
                        "Another server runs the map '{}' on this database, so this one has a saved copy of its own. If this server is to replace that one, stop both, and start this one again.",
                        address.map());
            } else if (asked != 0 && wait.isOver()) {
                database.servers().remove(asked);
            }
            ClaimAttempt<ZoneClaim> attempt = database.zones().claim(address, server, running);
            if (attempt instanceof ClaimAttempt.Held<ZoneClaim> held && held.server() != asked) {
                asked = held.server();
                question = database.servers().ask(asked);
                wait = new ResponseDeadline();
            }
            return attempt instanceof ClaimAttempt.Granted<ZoneClaim> granted
                    ? Optional.of(granted.claim())
                    : Optional.empty();
        }
    }

    private <T> CompletableFuture<T> retry(ClaimStep<T> attempt) {
        var result = new CompletableFuture<T>();
        thread.execute(() -> make(attempt, result));
        return result;
    }

    private <T> void make(ClaimStep<T> attempt, CompletableFuture<T> result) {
        try {
            // With many waiting in line, each must not sit out the database's time-out.
            if (health.problem().isPresent() || !flush.getAsBoolean()) {
                result.completeExceptionally(new IOException("The database does not work."));
                return;
            }
            if (!registered) {
                database.servers().register(server);
                registered = true;
            }
            attempt.make()
                    .ifPresentOrElse(
                            result::complete,
                            () -> timer.accept(PAUSE, () -> thread.execute(() -> make(attempt, result))));
        } catch (StoreException failure) {
            health.failed(StoreHealth.Operation.WRITING, failure);
            result.completeExceptionally(failure);
        } catch (DamagedRowException | ZoneInUseException notToBeHad) {
            result.completeExceptionally(notToBeHad);
        } catch (RuntimeException bug) {
            LOG.error("A player or a zone could not be loaded", bug);
            result.completeExceptionally(bug);
        }
    }

    /** Call after the last save. A cluster's other nodes may run on. */
    void releaseAll() throws StoreException {
        if (registered && server != ServerTable.CLUSTER) {
            database.servers().remove(server);
        }
    }
}
