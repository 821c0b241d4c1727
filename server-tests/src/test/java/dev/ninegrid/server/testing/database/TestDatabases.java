package dev.ninegrid.server.testing.database;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** Gives tests the JDBC URLs of fresh, empty databases, and drops them when it is closed. */
public final class TestDatabases implements AutoCloseable {
    private static final String VARIABLE = "NINEGRID_TEST_POSTGRES";
    private static final String POOLER_VARIABLE = "NINEGRID_TEST_PGBOUNCER";

    private final Path folder;
    private final List<String> schemas = new ArrayList<>();

    public enum Kind {
        SQLITE,
        POSTGRES,
        /** The same PostgreSQL, behind PgBouncer in transaction mode. */
        PGBOUNCER
    }

    /** The SQLite files go in the folder, which the caller removes. */
    public TestDatabases(Path folder) {
        this.folder = folder;
    }

    /** Skips the calling test if it asks for PostgreSQL and there is none. */
    public String freshUrl(Kind kind) throws SQLException {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        if (kind == Kind.SQLITE) {
            return "jdbc:sqlite:" + folder.resolve(name + ".db");
        }
        String server = urlIn(kind == Kind.PGBOUNCER ? POOLER_VARIABLE : VARIABLE);
        execute(urlIn(VARIABLE), "CREATE SCHEMA " + name);
        schemas.add(name);
        return withOption(server, "currentSchema=" + name);
    }

    private static String urlIn(String variable) {
        String url = System.getenv(variable);
        Assumptions.assumeTrue(url != null && !url.isBlank(), "Set " + variable + " to a JDBC URL to run this.");
        return url;
    }

    /** The same database without the pooler, which would refuse the driver's own way of choosing a schema. */
    public static String direct(String url) {
        String pooler = System.getenv().getOrDefault(POOLER_VARIABLE, "");
        return !pooler.isBlank() && url.startsWith(pooler) ? url.replace(pooler, urlIn(VARIABLE)) : url;
    }

    public static String withOption(String url, String option) {
        return url + (url.contains("?") ? "&" : "?") + option;
    }

    /** Runs a statement as another program would. */
    public static void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(direct(url));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Keeps everyone else from writing to a Ninegrid database, until the connection is closed. */
    public static Connection lock(String url) throws SQLException {
        Connection connection = DriverManager.getConnection(direct(url));
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    url.startsWith("jdbc:sqlite:")
                            ? "BEGIN IMMEDIATE"
                            : "BEGIN; LOCK TABLE accounts, roles, players, bans, orders, write_checks IN EXCLUSIVE MODE");
        }
        return connection;
    }

    @Override
    public void close() throws SQLException {
        for (String schema : schemas) {
            execute(System.getenv(VARIABLE), "DROP SCHEMA " + schema + " CASCADE");
        }
    }
}
