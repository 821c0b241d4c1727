package dev.ninegrid.server.store.sql;

import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/**
 * The tables {@code world} and {@code writers}, which distinguish a database from another one, and from an older state
 * of itself.
 */
public final class StampTable {
    private static final int MAX_WRITERS = 10_000;

    private StampTable() {}

    /** Empty if the rows have been deleted. */
    static Optional<DatabaseStamp> read(Handle handle, long writer) {
        return handle.select("SELECT id, copy_id, (SELECT commits FROM writers WHERE id = ?) FROM world", writer)
                .map((row, context) -> new DatabaseStamp(row.getString(1), row.getString(2), writer, row.getLong(3)))
                .findFirst();
    }

    public static DatabaseStamp.StampMatch compare(Handle handle, DatabaseStamp expected, String name)
            throws StoreException {
        DatabaseStamp found;
        try {
            found = read(handle, expected.writer()).orElseThrow(() -> DatabaseFault.REMOVED.in(name));
        } catch (JdbiException failure) {
            if (DatabaseFault.isMissingTable(failure)) {
                throw DatabaseFault.REMOVED.in(name);
            }
            throw failure;
        }
        if (!found.world().equals(expected.world())) {
            return DatabaseStamp.StampMatch.OTHER_WORLD;
        }
        if (!found.copy().equals(expected.copy())) {
            return DatabaseStamp.StampMatch.OTHER_COPY;
        }
        return found.commits() < expected.commits()
                ? DatabaseStamp.StampMatch.OLDER_STATE
                : DatabaseStamp.StampMatch.SAME;
    }

    static DatabaseStamp require(Handle handle, DatabaseStamp expected, String name) throws StoreException {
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
