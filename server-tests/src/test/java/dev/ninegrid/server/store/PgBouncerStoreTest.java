package dev.ninegrid.server.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.server.store.sql.JdbcUrl;
import dev.ninegrid.server.store.sql.OpenPrecondition;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestSaves;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The whole contract again, through PgBouncer in transaction mode. */
class PgBouncerStoreTest extends StoreContract {
    private static final String SETTINGS =
            "SELECT concat_ws(' ', current_setting('lock_timeout'), current_setting('statement_timeout'), current_setting('idle_in_transaction_session_timeout'))";

    @Override
    TestDatabases.Kind kind() {
        return TestDatabases.Kind.PGBOUNCER;
    }

    @Override
    String readOnlyUrl() {
        return url.replace("/postgres?", "/read_only?");
    }

    @Test
    void timeOutsAreInForceForEveryKindOfCall() throws Exception {
        SqlRunner.SqlWork<String> settings =
                handle -> handle.select(SETTINGS).mapTo(String.class).one();
        try (SqlRunner sql = SqlRunner.open(JdbcUrl.backendOf(url), OpenPrecondition.created())) {
            assertEquals("2s 2500ms 8s", sql.read(settings));
            assertEquals("2s 2500ms 8s", sql.write(settings));
            assertEquals("2s 2500ms 1min", sql.snapshot(settings));
            assertFails("did not answer in time", () -> sql.read(handle -> handle.execute("SELECT pg_sleep(60)")));
        }
    }

    @Test
    void upgradesSavesAndBackupsLeaveNothingOnThePoolersConnections() throws Exception {
        createMany(600);
        for (int round = 0; round < 8; round++) {
            TestSaves.write(database, List.of(TestSaves.of(1, 0, IN_TOWN), TestSaves.of(2, 0, IN_TOWN)));
            database.backUpTo(folder.resolve("backup" + round));
        }

        // Open transactions hold a server connection each, so these six see the whole pool.
        var others = new ArrayList<Connection>();
        try {
            for (int index = 0; index < 6; index++) {
                Connection other =
                        DriverManager.getConnection(url.replaceFirst("currentSchema=\\w+", "prepareThreshold=0"));
                others.add(other);
                other.setAutoCommit(false);
                ResultSet row = other.createStatement()
                        .executeQuery(
                                SETTINGS + ", current_schema(), (SELECT count(*) FROM pg_prepared_statements),"
                                        + " (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())");
                row.next();
                assertEquals(
                        List.of("0 0 0", "public", 0, 0),
                        List.of(row.getString(1), row.getString(2), row.getInt(3), row.getInt(4)));
            }
        } finally {
            for (Connection other : others) {
                other.close();
            }
        }
    }

    @Test
    void upgradeThatFailsNamesItsCauseAndChangesNothing() throws Exception {
        // The first migration succeeds, and the second finds the name of one of its tables taken.
        TestDatabases.execute(url, """
                DO $$ DECLARE name text; BEGIN
                  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT LIKE 'ninegrid%'
                  LOOP EXECUTE 'DROP TABLE ' || name || ' CASCADE'; END LOOP;
                END $$;
                DELETE FROM ninegrid_schema_history;
                CREATE TYPE guilds AS ENUM ('taken')
                """);

        assertFails("\"guilds\" already exists", () -> Database.at(url));

        assertFails("is empty", () -> Database.existingAt(url));
    }

    @Test
    void poolersRefusalOfThePasswordIsNamedButNotShown() {
        String wrong = TestDatabases.withOption(url, "password=hunter2");

        assertFalse(assertFails("refused the user or the password", () -> Database.at(wrong))
                .contains("hunter2"));
    }
}
