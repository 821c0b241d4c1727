package dev.ninegrid.server.store.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;

/** All that differs between the two kinds of database. */
public sealed interface DatabaseBackend extends AutoCloseable permits SqliteBackend, PostgresBackend {
    /** How long a start waits for another process to create or upgrade the same database. */
    Duration UPGRADE_PATIENCE = Duration.ofSeconds(60);

    enum AccessMode {
        READ,
        /** Reads that all see the same moment. */
        SNAPSHOT,
        /** All or nothing. */
        WRITE
    }

    /** Such as "database /srv/ninegrid.db". It holds no password. */
    String name();

    /** Tells it from the other databases that a data folder is used with. It stays the same if that folder is moved. */
    String locationFrom(Path dataFolder);

    /** Creates or upgrades the tables if need be. What is not ours, or is newer, is refused untouched. */
    void prepare(OpenPrecondition precondition) throws SQLException, StoreException;

    /** Connections whose calls give up within seconds. */
    DataSource connections();

    /**
     * Does one call's work on a pooled connection, with the time-outs in force.
     *
     * @param patience the longest wait for a lock, unless the backend has a shorter limit of its own
     * @param check reads, before the work, whether this is still the database that was opened
     */
    <T> T run(
            Handle handle, AccessMode access, Duration patience, SqlRunner.SqlWork<?> check, SqlRunner.SqlWork<T> work)
            throws SQLException, StoreException;

    /** Fails if the files that were opened are no longer in their place. */
    void checkFiles() throws StoreException;

    boolean hasOneWriterAtATime();

    /** An SQL expression for the milliseconds since 1970. */
    String nowMs();

    @Override
    void close();
}
