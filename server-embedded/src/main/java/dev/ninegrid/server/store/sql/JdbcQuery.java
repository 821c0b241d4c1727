package dev.ninegrid.server.store.sql;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;

/**
 * Runs a query by plain JDBC, for those that every login makes. Jdbi's own work for a statement costs more than a short
 * query, above all before the JVM has compiled it. Failures are thrown as Jdbi throws them.
 */
public final class JdbcQuery {
    private JdbcQuery() {}

    /** Converts the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Empty if there is no row. The arguments are strings and numbers, one for each question mark. */
    public static <T> Optional<T> firstRow(Handle handle, String query, List<?> arguments, RowReader<T> reader) {
        try (PreparedStatement statement = handle.getConnection().prepareStatement(query)) {
            for (int index = 0; index < arguments.size(); index++) {
                statement.setObject(index + 1, arguments.get(index));
            }
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? Optional.of(reader.read(rows)) : Optional.empty();
            }
        } catch (SQLException failure) {
            throw new UnableToExecuteStatementException(failure, null);
        }
    }
}
