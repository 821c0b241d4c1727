package dev.ninegrid.server.store.sql;

import dev.ninegrid.text.UntrustedText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * PostgreSQL, in the connection's current schema.
 *
 * <p>A pooler such as PgBouncer may give each transaction another server connection, and refuses unknown start-up
 * parameters. So nothing here relies on a session: settings and locks last for one transaction, and no statement is
 * prepared on the server.
 */
final class PostgresBackend implements DatabaseBackend {
    private static final String TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()";
    private static final Duration NETWORK_TIMEOUT = Duration.ofSeconds(3);

    // The first login also loads the driver and TLS, which takes seconds on a busy machine. A server that stays silent
    // is still noticed after the network timeout.
    private static final Duration FIRST_LOGIN_TIMEOUT = Duration.ofSeconds(20);

    // The first two expire before the socket's timeout, so that a lock can be told from a server that hangs. The third
    // frees the rows of a node that vanished while saving, before the cluster loads its players again.
    private static final String TIME_OUTS =
            "SET LOCAL lock_timeout = 2000; SET LOCAL statement_timeout = 2500; SET LOCAL idle_in_transaction_session_timeout = 8000";

    // A snapshot locks no row, and a backup may have to wait for a slow disk, so it may be idle for longer.
    private static final String SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; " + TIME_OUTS
            + "; SET LOCAL idle_in_transaction_session_timeout = 60000";

    // The second timeout frees the lock of a process that vanished while upgrading.
    private static final String UPGRADE_TIME_OUTS =
            "SET LOCAL lock_timeout = %1$d; SET LOCAL idle_in_transaction_session_timeout = %1$d"
                    .formatted(UPGRADE_TIMEOUT.minus(NETWORK_TIMEOUT).toMillis());

    private final String address;
    private final Properties options;

    /**
     * @param address the URL without its options. The driver logs URLs that it rejects, so it never gets a whole one
     */
    PostgresBackend(String address, Properties options) {
        this.address = address;
        this.options = options;
    }

    @Override
    public String name() {
        String schema = options.getProperty("currentSchema");
        return "database " + address + (schema == null ? "" : " (schema " + UntrustedText.excerpt(schema) + ")");
    }

    @Override
    public String locationFrom(Path dataFolder) {
        // If the URL names no schema, the user's name determines it.
        return address + " " + options.getProperty("currentSchema", "of " + options.getProperty("user", ""));
    }

    @Override
    public void prepare(OpenPrecondition precondition) throws SQLException, StoreException {
        try (Connection connection =
                source(FIRST_LOGIN_TIMEOUT, NETWORK_TIMEOUT).getConnection()) {
            connection.setAutoCommit(false);
            configure(connection, TIME_OUTS);
            requireUsable(connection);
            int version = SchemaVersion.check(connection, TABLES, name(), precondition);
            // A pooler discards a server connection that is left in a transaction.
            connection.commit();
            if (version == SchemaVersion.VERSION) {
                return;
            }
        }
        upgrade();
    }

    private void upgrade() throws SQLException, StoreException {
        try (Connection connection = source(NETWORK_TIMEOUT, UPGRADE_TIMEOUT).getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            configure(connection, UPGRADE_TIME_OUTS);
            // Flyway's own lock does not cover its check for an empty schema.
            statement.execute("SELECT pg_advisory_xact_lock(hashtext('ninegrid ' || current_schema()))");
            SchemaVersion.upgrade(SingleTransactionProxy.sourceOver(connection), TABLES, name());
            // Flyway sets these for the session, which a pooler would pass on to its next client.
            statement.execute("RESET search_path; RESET ROLE");
            connection.commit();
        }
    }

    /** Applies the settings and the URL's schema to the transaction that is beginning, in one round trip. */
    private void configure(Connection connection, String settings) throws SQLException {
        String schema = PGProperty.CURRENT_SCHEMA.getOrNull(options);
        try (PreparedStatement statement = connection.prepareStatement(
                schema == null ? settings : settings + "; SELECT set_config('search_path', ?, true)")) {
            if (schema != null) {
                statement.setString(1, schema);
            }
            statement.execute();
        }
    }

    private void requireUsable(Connection connection) throws SQLException, StoreException {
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
        return source(NETWORK_TIMEOUT, NETWORK_TIMEOUT);
    }

    private DataSource source(Duration loginTimeout, Duration socketTimeout) {
        var source = new PGSimpleDataSource();
        source.setURL(address);
        source.setApplicationName("Ninegrid");
        source.setConnectTimeout((int) NETWORK_TIMEOUT.toSeconds());
        source.setLoginTimeout((int) loginTimeout.toSeconds());
        source.setSocketTimeout((int) socketTimeout.toSeconds());
        source.setPrepareThreshold(0);
        if (trustsJavaAuthorities()) {
            source.setSslfactory(DefaultJavaSSLFactory.class.getName());
        }
        options.stringPropertyNames()
                .forEach(key ->
                        source.setProperty(Objects.requireNonNull(PGProperty.forName(key)), options.getProperty(key)));
        source.setCurrentSchema(null);
        // The error detail quotes rows, which may contain password hashes.
        source.setLogServerErrorDetail(false);
        return source;
    }

    /**
     * By itself the driver checks a certificate only against a file: sslrootcert, or else libpq's root.crt. Without
     * either, verify-full uses Java's trust store. verify-ca never does, since anyone can get a certificate for some
     * other name.
     */
    private boolean trustsJavaAuthorities() {
        String mode = options.getProperty("sslmode");
        String ssl = options.getProperty("ssl");
        boolean verifiesHost =
                mode == null ? "".equals(ssl) || Boolean.parseBoolean(ssl) : mode.equalsIgnoreCase("verify-full");
        Path libpqFolder = System.getProperty("os.name").startsWith("Windows")
                ? Path.of(System.getenv().getOrDefault("APPDATA", ""), "postgresql")
                : Path.of(System.getProperty("user.home"), ".postgresql");
        return verifiesHost
                && Stream.of("sslrootcert", "sslcert", "sslkey").noneMatch(options::containsKey)
                && !Files.exists(libpqFolder.resolve("root.crt"));
    }

    @Override
    public <T> T run(
            Handle handle,
            AccessMode access,
            Duration lockTimeout,
            SqlRunner.SqlWork<?> check,
            SqlRunner.SqlWork<T> work)
            throws StoreException {
        return handle.inTransaction(transaction -> {
            try {
                configure(transaction.getConnection(), access == AccessMode.SNAPSHOT ? SNAPSHOT : TIME_OUTS);
            } catch (SQLException failure) {
                throw new ConnectionException(failure);
            }
            check.on(transaction);
            return work.on(transaction);
        });
    }

    @Override
    public void checkFiles() {}

    @Override
    public boolean hasOneWriterAtATime() {
        return false;
    }

    @Override
    public String nowMs() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public void close() {}
}
