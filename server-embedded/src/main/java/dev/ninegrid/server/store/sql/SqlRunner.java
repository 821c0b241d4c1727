package dev.ninegrid.server.store.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** Runs statements on pooled connections, within a time limit, and turns their failures into sentences. */
public final class SqlRunner implements AutoCloseable {
    /** How long a call waits for SQLite's lock, its turn included. */
    static final Duration PATIENCE = Duration.ofMillis(2_500);

    private static final int MAX_CONNECTIONS = 8;
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(2);
    private static final Duration VALIDATION_WAIT = Duration.ofSeconds(1);

    private final DatabaseBackend backend;
    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final SecureRandom random = new SecureRandom();

    // SQLite's writers poll for its lock, so without a queue a busy thread could starve the others.
    private final Lock turn = new ReentrantLock(true);

    // Every call first checks that the database still matches it.
    private final AtomicReference<DatabaseStamp> stamp = new AtomicReference<>();

    /** What is done on one connection. */
    public interface SqlWork<T> {
        T on(Handle handle) throws StoreException;
    }

    private SqlRunner(DatabaseBackend backend) {
        this.backend = backend;
        var config = new HikariConfig();
        config.setPoolName("database");
        config.setDataSource(backend.connections());
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        // With none kept in reserve, the pool tries to reconnect only while someone waits.
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        config.setValidationTimeout(VALIDATION_WAIT.toMillis());
        pool = new HikariDataSource(config);
        jdbi = Jdbi.create(pool);
    }

    /** Takes the backend over, and closes it on failure. */
    public static SqlRunner open(DatabaseBackend backend, OpenPrecondition precondition) throws StoreException {
        try {
            backend.prepare(precondition);
        } catch (SQLException failure) {
            backend.close();
            throw DatabaseFault.explain(backend.name(), failure);
        } catch (StoreException refused) {
            backend.close();
            throw refused;
        }
        var sql = new SqlRunner(backend);
        try {
            sql.readStamp();
            return sql;
        } catch (StoreException failure) {
            sql.close();
            throw failure;
        }
    }

    /** Takes the database as it is now for the one that later calls must find. */
    public void readStamp() throws StoreException {
        stamp.set(run(
                DatabaseBackend.AccessMode.READ,
                PATIENCE,
                handle -> true,
                handle -> StampTable.read(handle, newId())
                        .orElseThrow(() -> DatabaseFault.ROWS_DELETED.in(backend.name()))));
    }

    public DatabaseStamp stamp() {
        return Objects.requireNonNull(stamp.get());
    }

    public DatabaseBackend backend() {
        return backend;
    }

    /** Positive, and random so that neither database needs a counter. */
    public long newId() {
        return random.nextLong(1, Long.MAX_VALUE);
    }

    public <T> T read(SqlWork<T> work) throws StoreException {
        return run(DatabaseBackend.AccessMode.READ, PATIENCE, work);
    }

    /** Reads that all see the same moment, and hold up no writer. */
    public <T> T snapshot(SqlWork<T> work) throws StoreException {
        return run(DatabaseBackend.AccessMode.SNAPSHOT, PATIENCE, work);
    }

    /** One transaction. Its first statement must write, for SQLite does not wait for a lock in one that has read. */
    public <T> T write(SqlWork<T> work) throws StoreException {
        if (!backend.hasOneWriterAtATime()) {
            return run(DatabaseBackend.AccessMode.WRITE, PATIENCE, work);
        }
        long startNs = System.nanoTime();
        awaitTurn();
        try {
            return run(DatabaseBackend.AccessMode.WRITE, PATIENCE.minusNanos(System.nanoTime() - startNs), work);
        } finally {
            turn.unlock();
        }
    }

    /** A {@link #write} of the world's state. It is counted, so that a database which later lacks it is noticed. */
    public <T> T commit(SqlWork<T> work) throws StoreException {
        var count = new AtomicLong();
        T result = write(handle -> {
            count.set(StampTable.countCommit(handle, stamp().writer(), backend.nowMs()));
            return work.on(handle);
        });
        stamp.updateAndGet(last -> last.withCommits(Math.max(last.commits(), count.get())));
        // A file that was deleted meanwhile has taken the commit with it.
        backend.checkFiles();
        return result;
    }

    private void awaitTurn() throws StoreException {
        try {
            if (!turn.tryLock(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw DatabaseFault.LOCKED.in(backend.name());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new StoreException(
                    "A write to the " + backend.name() + " was interrupted before it began. Try it again.");
        }
    }

    private <T> T run(DatabaseBackend.AccessMode access, Duration patience, SqlWork<T> work) throws StoreException {
        backend.checkFiles();
        // From before the transaction, whose snapshot may lack a commit that is confirmed meanwhile.
        DatabaseStamp expected = stamp();
        return run(access, patience, handle -> StampTable.require(handle, expected, backend.name()), work);
    }

    private <T> T run(DatabaseBackend.AccessMode access, Duration patience, SqlWork<?> check, SqlWork<T> work)
            throws StoreException {
        try (Handle handle = jdbi.open()) {
            try {
                return backend.run(handle, access, patience, check, work);
            } catch (JdbiException failure) {
                // SQLite ends some failed transactions by itself, and its driver then loses track of them.
                if (!handle.getConnection().isClosed()) {
                    pool.evictConnection(handle.getConnection());
                }
                throw failure;
            }
        } catch (JdbiException | SQLException failure) {
            if (DatabaseFault.isMissingTable(failure)) {
                // All tables may have gone since the check, which then names the true cause.
                run(DatabaseBackend.AccessMode.READ, patience, check, handle -> true);
            }
            throw DatabaseFault.explain(backend.name(), failure);
        }
    }

    @Override
    public void close() {
        pool.close();
        backend.close();
    }
}
