package dev.ninegrid.server.store;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.database.FaultyTcpProxy;
import dev.ninegrid.server.testing.database.TestDatabases;
import dev.ninegrid.server.testing.database.TestSaves;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresStoreTest extends StoreContract {
    @Override
    TestDatabases.Kind kind() {
        return TestDatabases.Kind.POSTGRES;
    }

    @Override
    String readOnlyUrl() {
        return TestDatabases.withOption(url, "options=-c%20default_transaction_read_only=on");
    }

    @Test
    void fullDatabaseSavesNoneOfABatch() throws Exception {
        createMany(2);
        TestDatabases.execute(url, """
                CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER no_room BEFORE UPDATE ON players FOR EACH ROW WHEN (NEW.account_id = 2) EXECUTE FUNCTION no_room()
                """);

        assertFails(
                "is full",
                () -> TestSaves.write(database, List.of(TestSaves.of(1, 0, IN_TOWN), TestSaves.of(2, 0, IN_TOWN))));

        assertNull(TestSaves.claim(database, 1).orElseThrow().saved());
    }

    @Test
    void serverThatHangsOrGoesDownIsReportedAndUsedAgainWhenItIsBack() throws Exception {
        URI real = URI.create(url.substring("jdbc:".length()));
        try (var relay = new FaultyTcpProxy(real.getHost(), real.getPort() < 0 ? 5432 : real.getPort())) {
            String relayed = url.replace(real.getRawAuthority(), "127.0.0.1:" + relay.port());
            try (Database far = Database.at(TestDatabases.withOption(relayed, "socketTimeout=1"))) {
                far.check();

                relay.become(FaultyTcpProxy.State.SILENT);
                assertThrows(StoreException.class, far::check);
                relay.become(FaultyTcpProxy.State.DOWN);
                assertFails("is down", () -> Database.at(relayed));

                relay.become(FaultyTcpProxy.State.UP);
                far.check();
            }
        }
    }

    @Test
    void wrongCredentialsAreNamedButNotShown() {
        String wrong = TestDatabases.withOption(url, "user=nobody_at_all&password=hunter2");

        assertFalse(assertFails("refused the user or the password", () -> Database.at(wrong))
                .contains("hunter2"));
        assertFalse(database.toString().contains("password"));
    }
}
