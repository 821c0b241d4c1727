package dev.ninegrid.server.store.sql;

import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Runs the SQL migrations. No other class loads Flyway. */
final class Migrations {
    private Migrations() {}

    static void run(DataSource source, String historyTable, String name) throws StoreException {
        try {
            Flyway.configure(Migrations.class.getClassLoader())
                    .loggers("slf4j")
                    .dataSource(source)
                    .table(historyTable)
                    .locations("classpath:dev/ninegrid/server/store/migrations")
                    .failOnMissingLocations(true)
                    .placeholders(Map.of("new_id", UUID.randomUUID().toString()))
                    .load()
                    .migrate();
        } catch (FlywayException failure) {
            throw DatabaseFault.explain(name, failure);
        }
    }
}
