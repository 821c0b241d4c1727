package dev.ninegrid.server.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;

/** All that differs between the two kinds of database. */
sealed interface Backend extends AutoCloseable permits SqliteBackend, PostgresBackend {
    /** How long a start waits for another process to create or upgrade the same database. */
    Duration UPGRADE_PATIENCE = Duration.ofSeconds(60);

    /** Such as "database /srv/ninegrid.db". It holds no password. */
    String name();

    /** Creates or upgrades the tables if need be. What is not ours, or is newer, is refused untouched. */
    void prepare(boolean mayCreate) throws SQLException, StoreException;

    /** Connections whose calls give up within seconds. */
    DataSource connections();

    /** Bounds the time that the connection's next statements wait for a lock, unless it is bounded already. */
    void limitWait(Connection connection, Duration patience) throws SQLException;

    boolean hasOneWriterAtATime();

    /** Makes the transaction that has just begun see one moment throughout. */
    void holdStill(Handle transaction);

    /** An SQL expression for the milliseconds since 1970. */
    String nowMs();

    @Override
    void close();
}
