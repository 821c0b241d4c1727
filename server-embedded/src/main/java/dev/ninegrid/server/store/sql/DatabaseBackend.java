package dev.ninegrid.server.store.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;

/** Everything that differs between SQLite and PostgreSQL. */
public sealed interface DatabaseBackend extends AutoCloseable permits SqliteBackend, PostgresBackend {
    /** How long a start waits for another process to create or upgrade the same database. */
    Duration UPGRADE_TIMEOUT = Duration.ofSeconds(60);

    enum AccessMode {
        READ,
        /** Reads that all see one consistent snapshot. */
        SNAPSHOT,
        /** One atomic transaction. */
        WRITE
    }

    /** A name for messages, such as "database /srv/ninegrid.db". It contains no password. */
    String name();

    /** Distinguishes this database from others used with the same data folder. Moving the folder does not change it. */
    String locationFrom(Path dataFolder);

    /**
     * Creates or upgrades the tables if necessary. Another program's database, or a newer one, is refused unchanged.
     */
    void prepare(OpenPrecondition precondition) throws SQLException, StoreException;

    /** A source of connections whose calls time out within seconds. */
    DataSource connections();

    /**
     * Runs one call's work on a pooled connection, with the timeouts applied.
     *
     * @param lockTimeout the longest wait for a lock, unless the backend has a shorter limit of its own
     * @param check runs before the work, and verifies that this is still the database that was opened
     */
    <T> T run(
            Handle handle,
            AccessMode access,
            Duration lockTimeout,
            SqlRunner.SqlWork<?> check,
            SqlRunner.SqlWork<T> work)
            throws SQLException, StoreException;

    /** Throws if the files that were opened have been moved, deleted or replaced. */
    void checkFiles() throws StoreException;

    boolean hasOneWriterAtATime();

    /** An SQL expression for the milliseconds since 1970. */
    String nowMs();

    @Override
    void close();
}
