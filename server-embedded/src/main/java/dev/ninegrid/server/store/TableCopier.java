package dev.ninegrid.server.store;

import dev.ninegrid.server.store.sql.DatabaseFault;
import dev.ninegrid.server.store.sql.StoreException;
import java.security.SecureRandom;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies tables for a backup or a restore. In the copy no server holds a claim, and no earlier claim can write.
 *
 * <p>A damaged row does not stop the copy. SQLite lets a database editor put any value in any column, so each value is
 * read as the server would read it. An editor can also delete a row that others refer to; those others are left out.
 */
final class TableCopier {
    private static final Logger LOG = LoggerFactory.getLogger(TableCopier.class);
    private static final int ROWS_AT_A_TIME = 500;
    private static final Map<String, String> OWNER_TABLES =
            Map.of("account_id", "accounts", "guild_id", "guilds", "zone_id", "zones");

    /**
     * Added to every fencing token. It exceeds the number of claims that the source can see after the copy, and is
     * random so that two restores of one backup differ.
     */
    private final long fencingTokenStep = new SecureRandom().nextLong(1L << 32, 1L << 40);

    private final Handle from;
    private final String sourceName;
    private final Handle to;
    private final String targetName;

    private record TableColumn(String name, String type) {}

    TableCopier(Handle from, String sourceName, Handle to, String targetName) {
        this.from = from;
        this.sourceName = sourceName;
        this.to = to;
        this.targetName = targetName;
    }

    void copy(String table) throws StoreException {
        List<TableColumn> columns = columnsOf(table);
        String names = columns.stream().map(TableColumn::name).collect(Collectors.joining(", "));
        String hasOwners = columns.stream()
                .map(TableColumn::name)
                .filter(OWNER_TABLES::containsKey)
                .map(column -> " AND %s IN (SELECT id FROM %s)".formatted(column, OWNER_TABLES.get(column)))
                .collect(Collectors.joining());
        String insert = "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(table, names, String.join(", ", Collections.nCopies(columns.size(), "?")));
        long left =
                from.select("SELECT count(*) FROM " + table).mapTo(Long.class).one();
        var chunk = new ArrayList<List<@Nullable Object>>();
        try (var rows = from.createQuery("SELECT " + names + " FROM " + table + " WHERE 1 = 1" + hasOwners)
                .setFetchSize(ROWS_AT_A_TIME)
                .map((row, context) -> valuesOf(row, columns))
                .iterator()) {
            while (rows.hasNext()) {
                chunk.add(rows.next());
                if (chunk.size() == ROWS_AT_A_TIME || !rows.hasNext()) {
                    insert(insert, chunk);
                    left -= chunk.size();
                    chunk.clear();
                }
            }
        }
        if (left > 0) {
            LOG.warn(
                    "In the {}, {} of the rows of the table {} belong to an account, a guild or a zone that is gone. They are left out.",
                    sourceName,
                    left,
                    table);
        }
    }

    // The target is accessed through plain JDBC, so that its failures are not mistaken for the source's, and so that
    // nulls need no type.
    private List<TableColumn> columnsOf(String table) throws StoreException {
        try (Statement statement = to.getConnection().createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
            ResultSetMetaData shape = none.getMetaData();
            var columns = new ArrayList<TableColumn>();
            for (int index = 1; index <= shape.getColumnCount(); index++) {
                columns.add(new TableColumn(
                        shape.getColumnName(index),
                        shape.getColumnTypeName(index).toLowerCase(Locale.ROOT)));
            }
            return columns;
        } catch (SQLException failure) {
            throw DatabaseFault.explain(targetName, failure);
        }
    }

    private List<@Nullable Object> valuesOf(ResultSet row, List<TableColumn> columns) throws SQLException {
        var values = new ArrayList<@Nullable Object>();
        for (TableColumn column : columns) {
            int index = values.size() + 1;
            values.add(
                    switch (column.name()) {
                        case "epoch" -> row.getLong(index) + fencingTokenStep;
                        case "holder", "holder_instance" -> null;
                        case "is_wanted" -> 0;
                        default -> row.getObject(index) == null ? null : valueOf(row, index, column.type());
                    });
        }
        return values;
    }

    private static Object valueOf(ResultSet row, int index, String type) throws SQLException {
        return switch (type) {
            // PostgreSQL's texts cannot hold a NUL.
            case "text" -> row.getString(index).replace('\0', '\uFFFD');
            case "integer", "int4" -> row.getInt(index);
            case "bigint", "int8" -> row.getLong(index);
            default -> row.getObject(index);
        };
    }

    private void insert(String statement, List<List<@Nullable Object>> rows) throws StoreException {
        try (PreparedStatement insert = to.getConnection().prepareStatement(statement)) {
            for (List<@Nullable Object> row : rows) {
                for (int index = 0; index < row.size(); index++) {
                    insert.setObject(index + 1, row.get(index));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        } catch (SQLException failure) {
            throw DatabaseFault.explain(targetName, failure);
        }
    }
}
