package dev.ninegrid.server.store.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** Runs statements on pooled connections with a timeout, and turns their failures into messages for the operator. */
public final class SqlRunner implements AutoCloseable {
    /** How long a call waits for SQLite's lock, including its time in this process's queue of writers. */
    static final Duration LOCK_TIMEOUT = Duration.ofMillis(2_500);

    private static final int MAX_CONNECTIONS = 8;
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(2);
    private static final Duration VALIDATION_WAIT = Duration.ofSeconds(1);

    private final DatabaseBackend backend;
    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final SecureRandom random = new SecureRandom();

    // SQLite's writers poll for its lock, so without a queue a busy thread could starve the others.
    private final Lock writeQueue = new ReentrantLock(true);

    // Every call first checks that the database still matches it.
    private final AtomicReference<DatabaseStateStamp> stamp = new AtomicReference<>();

    /** Set while its thread is in {@link #writeTogether}. */
    @SuppressWarnings("ThreadLocalUsage") // One for each database.
    private final ThreadLocal<Handle> sharedHandle = new ThreadLocal<>();

    /** Work on one connection. */
    public interface SqlWork<T> {
        T on(Handle handle) throws StoreException;
    }

    private SqlRunner(DatabaseBackend backend) {
        this.backend = backend;
        var config = new HikariConfig();
        config.setPoolName("database");
        config.setDataSource(backend.connections());
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        // With no idle connections required, the pool tries to reconnect only while a caller is waiting.
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        config.setValidationTimeout(VALIDATION_WAIT.toMillis());
        pool = new HikariDataSource(config);
        jdbi = Jdbi.create(pool);
    }

    /** Takes ownership of the backend, and closes it on failure. */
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

    /** Records the database's current stamp as the one that later calls must find. */
    public void readStamp() throws StoreException {
        stamp.set(run(
                DatabaseBackend.AccessMode.READ,
                LOCK_TIMEOUT,
                handle -> true,
                handle -> StateStampTable.read(handle, newId())
                        .orElseThrow(() -> DatabaseFault.ROWS_DELETED.in(backend.name()))));
    }

    public DatabaseStateStamp stamp() {
        return Objects.requireNonNull(stamp.get());
    }

    public DatabaseBackend backend() {
        return backend;
    }

    /** A new positive id. It is random, so that neither kind of database needs a sequence. */
    public long newId() {
        return random.nextLong(1, Long.MAX_VALUE);
    }

    public <T> T read(SqlWork<T> work) throws StoreException {
        return run(DatabaseBackend.AccessMode.READ, LOCK_TIMEOUT, work);
    }

    /** Runs reads that all see one consistent snapshot, and block no writer. */
    public <T> T snapshot(SqlWork<T> work) throws StoreException {
        return run(DatabaseBackend.AccessMode.SNAPSHOT, LOCK_TIMEOUT, work);
    }

    /**
     * Runs one transaction. Its first statement must write, because SQLite does not wait for the write lock in a
     * transaction that has already read.
     */
    public <T> T write(SqlWork<T> work) throws StoreException {
        Handle shared = sharedHandle.get();
        if (shared != null) {
            return work.on(shared);
        }
        if (!backend.hasOneWriterAtATime()) {
            return run(DatabaseBackend.AccessMode.WRITE, LOCK_TIMEOUT, work);
        }
        long startNs = System.nanoTime();
        enterWriteQueue();
        try {
            return run(DatabaseBackend.AccessMode.WRITE, LOCK_TIMEOUT.minusNanos(System.nanoTime() - startNs), work);
        } finally {
            writeQueue.unlock();
        }
    }

    /**
     * Runs tasks that each call {@link #write}, in order, until one fails. Where writers take turns, they share one
     * transaction, and so one wait for the disk. Elsewhere they do not, since two such transactions could deadlock.
     */
    public void writeTogether(List<FailableRunnable<StoreException>> writes) throws StoreException {
        if (!backend.hasOneWriterAtATime()) {
            runAll(writes);
            return;
        }
        write(handle -> {
            sharedHandle.set(handle);
            try {
                runAll(writes);
                return true;
            } finally {
                sharedHandle.remove();
            }
        });
    }

    private static void runAll(List<FailableRunnable<StoreException>> tasks) throws StoreException {
        for (FailableRunnable<StoreException> task : tasks) {
            task.run();
        }
    }

    /**
     * A {@link #write} of the world's state. Commits are counted, so that a database that later lacks one is detected.
     */
    public <T> T commit(SqlWork<T> work) throws StoreException {
        var count = new AtomicLong();
        T result = write(handle -> {
            count.set(StateStampTable.countCommit(handle, stamp().writer(), backend.nowMs()));
            return work.on(handle);
        });
        stamp.updateAndGet(last -> last.withCommits(Math.max(last.commits(), count.get())));
        // If the file was deleted meanwhile, the commit was lost with it.
        backend.checkFiles();
        return result;
    }

    /**
     * Updates a row that exists only to be locked, so that all transactions which call this run one at a time, in
     * whichever process. Returns the number of rows updated.
     */
    public static int takeGlobalLock(Handle handle) {
        return handle.execute("UPDATE write_checks SET passed = passed + 1");
    }

    private void enterWriteQueue() throws StoreException {
        try {
            if (!writeQueue.tryLock(LOCK_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                throw DatabaseFault.LOCKED.in(backend.name());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new StoreException(
                    "A write to the " + backend.name() + " was interrupted before it began. Try it again.");
        }
    }

    private <T> T run(DatabaseBackend.AccessMode access, Duration lockTimeout, SqlWork<T> work) throws StoreException {
        backend.checkFiles();
        // Read the stamp before the transaction, whose snapshot may lack a commit that is confirmed meanwhile.
        DatabaseStateStamp expected = stamp();
        return run(access, lockTimeout, handle -> StateStampTable.require(handle, expected, backend.name()), work);
    }

    private <T> T run(DatabaseBackend.AccessMode access, Duration lockTimeout, SqlWork<?> check, SqlWork<T> work)
            throws StoreException {
        try (Handle handle = jdbi.open()) {
            try {
                return backend.run(handle, access, lockTimeout, check, work);
            } catch (JdbiException failure) {
                // SQLite ends some failed transactions by itself, and its driver then loses track of them.
                if (!handle.getConnection().isClosed()) {
                    pool.evictConnection(handle.getConnection());
                }
                throw failure;
            }
        } catch (JdbiException | SQLException failure) {
            if (DatabaseFault.isMissingTable(failure)) {
                // All tables may have been dropped since the check. Running it again then reports the true cause.
                run(DatabaseBackend.AccessMode.READ, lockTimeout, check, handle -> true);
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
