package dev.ninegrid.server.store.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Checks and upgrades the schema's version. Checking uses plain JDBC, so that a normal start does not load Flyway. */
public final class SchemaVersion {
    /** The version of the last migration file. */
    public static final int VERSION = 3;

    public static final String HISTORY = "ninegrid_schema_history";

    private static final int FIRST_WITH_WORLD = 3;

    private SchemaVersion() {}

    /**
     * Zero for an empty database.
     *
     * @throws StoreException if it is another program's, or a newer Ninegrid's
     */
    private static int versionOf(Connection connection, String tablesQuery, String name)
            throws SQLException, StoreException {
        List<String> tables = column(connection, tablesQuery);
        if (tables.isEmpty()) {
            return 0;
        }
        if (!tables.contains(HISTORY)) {
            throw new StoreException("The " + name
                    + " is not a Ninegrid database: it holds other tables, and is left alone. Choose another.");
        }
        int version =
                Integer.parseInt(column(connection, "SELECT coalesce(max(CAST(version AS INTEGER)), 0) FROM " + HISTORY)
                        .get(0));
        if (version > VERSION) {
            throw new StoreException(
                    "The %s is from a newer Ninegrid (format %d; this one reads up to %d), and is left alone. Upgrade Ninegrid."
                            .formatted(name, version, VERSION));
        }
        return version;
    }

    /** Checks the precondition, and returns the schema's version. */
    static int check(Connection connection, String tablesQuery, String name, OpenPrecondition precondition)
            throws SQLException, StoreException {
        int version = versionOf(connection, tablesQuery, name);
        List<String> worlds = version < FIRST_WITH_WORLD ? List.of() : column(connection, "SELECT id FROM world");
        if (version >= FIRST_WITH_WORLD && worlds.isEmpty()) {
            throw DatabaseFault.ROWS_DELETED.in(name);
        }
        precondition.check(
                name,
                version == 0 ? OpenPrecondition.DatabaseState.EMPTY : OpenPrecondition.DatabaseState.CREATED,
                worlds.isEmpty() ? null : worlds.get(0));
        return version;
    }

    /** The caller holds a lock against concurrent upgrades. Another process may have just finished one. */
    static void upgrade(DataSource source, String tablesQuery, String name) throws SQLException, StoreException {
        try (Connection connection = source.getConnection()) {
            if (versionOf(connection, tablesQuery, name) == VERSION) {
                return;
            }
        }
        Migrations.run(source, HISTORY, name);
    }

    private static List<String> column(Connection connection, String query) throws SQLException {
        var values = new ArrayList<String>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
