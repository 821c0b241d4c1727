package dev.ninegrid.server.store;

import dev.ninegrid.protocol.PlayerText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** PostgreSQL, in the connection's current schema. */
final class PostgresBackend implements Backend {
    private static final String TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()";
    private static final Duration SILENCE = Duration.ofSeconds(3);

    // The first two end before the socket's time-out does, so that a lock is told from a server that hangs.
    // The last frees the rows of a node that vanished while saving, before the cluster loads its players again.
    private static final String TIME_OUTS =
            "-c lock_timeout=2000 -c statement_timeout=2500 -c idle_in_transaction_session_timeout=8000";

    private final String address;
    private final Properties options;

    /** The address is a URL without its options. The driver logs URLs that it dislikes, so it never gets a whole one. */
    PostgresBackend(String address, Properties options) {
        this.address = address;
        this.options = options;
    }

    @Override
    public String name() {
        String schema = options.getProperty("currentSchema");
        return "database " + address + (schema == null ? "" : " (schema " + PlayerText.excerpt(schema) + ")");
    }

    @Override
    public void prepare(boolean mayCreate) throws SQLException, StoreException {
        try (Connection connection = connections().getConnection()) {
            requireFit(connection);
            int version = Schema.versionOf(connection, TABLES, name());
            if (!mayCreate) {
                Schema.requireCreated(version, name());
            }
            if (version == Schema.VERSION) {
                return;
            }
        }
        DataSource patient = source(UPGRADE_PATIENCE, "");
        // Flyway's own lock does not cover its look at an empty schema.
        try (Connection lock = patient.getConnection();
                Statement locking = lock.createStatement()) {
            locking.execute("SELECT pg_advisory_lock(hashtext('ninegrid ' || current_schema()))");
            Schema.upgrade(patient, TABLES, name());
        }
    }

    private void requireFit(Connection connection) throws SQLException, StoreException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT current_schema(), current_setting('server_encoding')")) {
            row.next();
            if (row.getString(1) == null) {
                throw new StoreException("The " + name()
                        + " has no schema that this user may use. Create one, or correct currentSchema in the URL.");
            }
            // SQL_ASCII stores any bytes as they come.
            if (!Set.of("UTF8", "SQL_ASCII").contains(row.getString(2))) {
                throw new StoreException(
                        "The %s is encoded as %s, which cannot hold every name. Create it with ENCODING 'UTF8'."
                                .formatted(name(), row.getString(2)));
            }
        }
    }

    @Override
    public DataSource connections() {
        return source(SILENCE, TIME_OUTS);
    }

    private DataSource source(Duration silence, String timeOuts) {
        var source = new PGSimpleDataSource();
        source.setURL(address);
        source.setApplicationName("Ninegrid");
        source.setConnectTimeout((int) SILENCE.toSeconds());
        source.setLoginTimeout((int) SILENCE.toSeconds());
        source.setSocketTimeout((int) silence.toSeconds());
        options.stringPropertyNames()
                .forEach(key ->
                        source.setProperty(Objects.requireNonNull(PGProperty.forName(key)), options.getProperty(key)));
        source.setOptions((timeOuts + " " + options.getProperty("options", "")).strip());
        // The detail quotes rows, and so hashes.
        source.setLogServerErrorDetail(false);
        return source;
    }

    @Override
    public void limitWait(Connection connection, Duration patience) {
        // Every connection has the time-outs from its start.
    }

    @Override
    public boolean hasOneWriterAtATime() {
        return false;
    }

    @Override
    public void holdStill(Handle transaction) {
        transaction.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        // It locks no row, and a backup may wait for a slow disk.
        transaction.execute("SET LOCAL idle_in_transaction_session_timeout = 60000");
    }

    @Override
    public String nowMs() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public void close() {}
}
