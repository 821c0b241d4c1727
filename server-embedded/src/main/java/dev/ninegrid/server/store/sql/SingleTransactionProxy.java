package dev.ninegrid.server.store.sql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Confines code that manages its own connections to one open transaction. Its commits and rollbacks become savepoints.
 *
 * <p>Flyway opens several connections and relies on their session state. A pooler in transaction mode keeps such state
 * only within a transaction.
 */
final class SingleTransactionProxy implements InvocationHandler {
    private final Connection connection;
    private Savepoint lastCommit;

    private SingleTransactionProxy(Connection connection) throws SQLException {
        this.connection = connection;
        lastCommit = connection.setSavepoint();
    }

    /** The caller begins the transaction, and ends it. */
    static DataSource sourceOver(Connection connection) throws SQLException {
        Connection confined = proxy(Connection.class, new SingleTransactionProxy(connection));
        return proxy(DataSource.class, (source, method, arguments) -> switch (method.getName()) {
            case "getConnection" -> confined;
            case "toString" -> "one transaction";
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(SingleTransactionProxy.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        String name = method.getName();
        if (name.equals("commit")) {
            lastCommit = connection.setSavepoint();
        } else if (name.equals("rollback") && arguments == null) {
            connection.rollback(lastCommit);
        } else if (!name.equals("close") && !name.equals("setAutoCommit")) {
            try {
                return method.invoke(connection, arguments);
            } catch (InvocationTargetException wrapper) {
                throw wrapper.getTargetException();
            }
        }
        return null;
    }
}
