package dev.ninegrid.server.store.sql;

import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/**
 * The tables {@code world} and {@code writers}, which distinguish a database from another one, and from an older state
 * of itself.
 */
public final class StateStampTable {
    private static final int MAX_WRITERS = 10_000;

    private StateStampTable() {}

    /** Empty if the rows have been deleted. */
    static Optional<DatabaseStateStamp> read(Handle handle, long writer) {
        return JdbcQuery.firstRow(
                handle,
                "SELECT id, copy_id, (SELECT commits FROM writers WHERE id = ?) FROM world",
                List.of(writer),
                row -> new DatabaseStateStamp(row.getString(1), row.getString(2), writer, row.getLong(3)));
    }

    public static DatabaseStateStamp.StampMatch compare(Handle handle, DatabaseStateStamp expected, String name)
            throws StoreException {
        DatabaseStateStamp found;
        try {
            found = read(handle, expected.writer()).orElseThrow(() -> DatabaseFault.REMOVED.in(name));
        } catch (JdbiException failure) {
            if (DatabaseFault.isMissingTable(failure)) {
                throw DatabaseFault.REMOVED.in(name);
            }
            throw failure;
        }
        if (!found.world().equals(expected.world())) {
            return DatabaseStateStamp.StampMatch.OTHER_WORLD;
        }
        if (!found.copy().equals(expected.copy())) {
            return DatabaseStateStamp.StampMatch.OTHER_COPY;
        }
        return found.commits() < expected.commits()
                ? DatabaseStateStamp.StampMatch.OLDER_STATE
                : DatabaseStateStamp.StampMatch.SAME;
    }

    static DatabaseStateStamp require(Handle handle, DatabaseStateStamp expected, String name) throws StoreException {
        return switch (compare(handle, expected, name)) {
            case SAME -> expected;
            case OLDER_STATE -> throw DatabaseFault.REWOUND.in(name);
            case OTHER_COPY, OTHER_WORLD -> throw DatabaseFault.REPLACED.in(name);
        };
    }

    /** Returns the writer's new count. */
    static long countCommit(Handle handle, long writer, String nowMs) {
        return handle.select(
                        "INSERT INTO writers (id, commits, written_ms) VALUES (?, 1, " + nowMs + ") ON CONFLICT (id)"
                                + " DO UPDATE SET commits = writers.commits + 1, written_ms = excluded.written_ms RETURNING commits",
                        writer)
                .mapTo(Long.class)
                .one();
    }

    public static int deleteOldWriters(Handle handle) {
        return handle.execute(
                "DELETE FROM writers WHERE id NOT IN (SELECT id FROM writers ORDER BY written_ms DESC LIMIT ?)",
                MAX_WRITERS);
    }
}
