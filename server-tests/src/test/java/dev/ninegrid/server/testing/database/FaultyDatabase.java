package dev.ninegrid.server.testing.database;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.spi.JdbiPlugin;

/** A real SQLite database in memory, in whose JDBC connections a test can inject faults. */
public final class FaultyDatabase implements AutoCloseable {
    public final Database database;

    private final Jdbi jdbi;
    private final Faults faults;
    private final Defect defect;
    private boolean isBypassed;

    /** Each method fails the call by throwing. */
    public interface Faults {
        /** Called before a commit too. */
        void beforeStatement() throws SQLException;

        /** The transaction is in the database, whatever this throws. */
        void afterCommit() throws SQLException;
    }

    /** A deliberate bug in saving, for showing that a test would notice it. */
    public enum Defect {
        NONE,
        /** Players are committed before the units and messages of the same save. */
        NOT_ATOMIC,
        /** Players and zones are written whatever their fencing token. */
        NO_FENCING,
        /** A save that is retried posts its messages again. */
        REPOSTS_MESSAGES
    }

    public FaultyDatabase(Faults faults, Defect defect) throws StoreException, IllegalAccessException {
        this.faults = faults;
        this.defect = defect;
        database = Database.inMemory();
        // The product has no hook for faults, and should not need one.
        jdbi = (Jdbi) FieldUtils.readField(FieldUtils.readField(database, "sql", true), "jdbi", true);
        jdbi.installPlugin(new JdbiPlugin() {
            @Override
            public Connection customizeConnection(Connection real) {
                return isBypassed
                        ? real
                        : (Connection) Proxy.newProxyInstance(
                                Connection.class.getClassLoader(),
                                new Class<?>[] {Connection.class},
                                (proxy, method, arguments) -> intercept(real, method, arguments));
            }
        });
    }

    private Object intercept(Connection real, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "prepareStatement" -> {
                arguments[0] = withDefect(real, (String) arguments[0]);
                faults.beforeStatement();
            }
            case "commit" -> {
                faults.beforeStatement();
                real.commit();
                faults.afterCommit();
                return null;
            }
            default -> {}
        }
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private String withDefect(Connection real, String sql) throws SQLException {
        if (defect == Defect.NOT_ATOMIC && (sql.contains("INTO units") || sql.contains("INTO messages"))) {
            real.commit();
        }
        return switch (defect) {
            case NO_FENCING -> sql.replace("AND epoch = ?", "AND epoch >= ?");
            case REPOSTS_MESSAGES -> sql.replace("SET last_number = last_number", "SET last_number = 0");
            default -> sql;
        };
    }

    /** Runs a statement that no fault reaches, and returns its rows. */
    public List<Map<String, Object>> query(String sql) {
        isBypassed = true;
        try {
            return jdbi.withHandle(handle -> handle.select(sql).mapToMap().list());
        } finally {
            isBypassed = false;
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
