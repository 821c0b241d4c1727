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
 * <p>It takes nothing by force from a server that responds: that server hands a player over with their latest changes,
 * and keeps its zones. A server that has not responded for five seconds counts as dead. If it is still alive, its
 * outdated fencing tokens make the database refuse whatever it tries to save.
 */
final class ClaimAcquirer {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimAcquirer.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);
    private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(5);
    private static final int MIN_TRIES = 8;

    private final long server;

    private final Database database;
    private final StoreHealth health;
    private final Executor thread;
    private final BiConsumer<Duration, Runnable> timer;
    private final BooleanSupplier flush;
    private volatile boolean registered;

    /** One attempt. An empty result means to try again after a pause. */
    private interface ClaimStep<T> {
        Optional<T> make() throws StoreException;
    }

    /**
     * The time that another server has to respond. It is measured by a timer, since a round of attempts takes long when
     * a thousand players wait for a dead server. A minimum number of attempts is required too, in case it was this
     * server that stalled.
     */
    private final class ResponseDeadline {
        private volatile boolean timeIsUp;
        private int tries;

        /** Call for each attempt. The timer starts with the second, since most claims need only one. */
        boolean isOver() {
            if (++tries == 2) {
                timer.accept(RESPONSE_TIMEOUT.minus(RETRY_PAUSE), () -> timeIsUp = true);
            }
            return timeIsUp && tries > MIN_TRIES;
        }
    }

    /**
     * @param flush writes all pending commits, and returns whether it could. A new fencing token would invalidate any
     *     that are left
     */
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

    /** Whether this server may hold claims that other servers could ask for. */
    boolean holdsAnything() {
        return registered || server == ServerTable.CLUSTER;
    }

    /** This server's id in the database. All nodes of a cluster share one. */
    long serverId() {
        return server;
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
            // Fail fast, so that each of many queued claims does not wait for the database's time-out.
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
                            () -> timer.accept(RETRY_PAUSE, () -> thread.execute(() -> make(attempt, result))));
        } catch (StoreException failure) {
            health.failed(StoreHealth.Operation.WRITING, failure);
            result.completeExceptionally(failure);
        } catch (DamagedRowException | ZoneInUseException unavailable) {
            result.completeExceptionally(unavailable);
        } catch (RuntimeException bug) {
            LOG.error("A player or a zone could not be loaded", bug);
            result.completeExceptionally(bug);
        }
    }

    /** Call after the last save. In a cluster it does nothing, since the other nodes may keep running. */
    void releaseAll() throws StoreException {
        if (registered && server != ServerTable.CLUSTER) {
            database.servers().remove(server);
        }
    }
}
