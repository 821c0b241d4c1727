package dev.ninegrid.server.store.sql;

import dev.ninegrid.protocol.text.ConfusableNames;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * Finds the rows of one table whose names {@linkplain ConfusableNames look like} a given one.
 *
 * <p>The first use in a process computes the skeletons that are missing or of another version, as after an upgrade or a
 * restore. A process that checks no new name therefore never loads ICU.
 */
public final class NameSkeletonIndex {
    private static final int NAMES_IN_TRANSACTION = 500;

    private final SqlRunner sql;
    private final String kind;
    private final String namesQuery;
    private final Function<String, Set<String>> skeletons;
    private volatile boolean complete;

    /** @param namesQuery selects the columns {@code name_key} and {@code name} */
    public NameSkeletonIndex(SqlRunner sql, String kind, String namesQuery, Function<String, Set<String>> skeletons) {
        this.sql = sql;
        this.kind = kind;
        this.namesQuery = namesQuery;
        this.skeletons = skeletons;
    }

    /** Call before {@link #find} and {@link #add}, outside any transaction. */
    public void complete() throws StoreException {
        if (complete) {
            return;
        }
        List<Map.Entry<String, String>> missing = sql.read(handle -> handle.select(
                        "SELECT name_key, name FROM (" + namesQuery + ") names WHERE NOT EXISTS"
                                + " (SELECT 1 FROM skeletons WHERE kind = ? AND owner_key = name_key AND version = ?) ORDER BY name_key",
                        kind,
                        ConfusableNames.version())
                .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                .list());
        for (int from = 0; from < missing.size(); from += NAMES_IN_TRANSACTION) {
            var chunk = missing.subList(from, Math.min(missing.size(), from + NAMES_IN_TRANSACTION));
            sql.write(handle -> add(handle, chunk));
        }
        complete = true;
    }

    /** Call after rows have been written without {@link #add}. */
    public void invalidate() {
        complete = false;
    }

    /** Blocks other transactions that call this, so that two look-alike names cannot both be found free. */
    public static void lock(Handle handle) {
        SqlRunner.takeGlobalLock(handle);
    }

    /** The sorted keys of the rows whose names look like this one. */
    public List<String> find(Handle handle, String name) {
        Set<String> wanted = skeletons.apply(name);
        return wanted.isEmpty()
                ? List.of()
                : handle
                        .createQuery(
                                "SELECT DISTINCT owner_key FROM skeletons WHERE kind = :kind AND skeleton IN (<wanted>)"
                                        + " AND EXISTS (SELECT 1 FROM (" + namesQuery
                                        + ") names WHERE name_key = owner_key)")
                        .bind("kind", kind)
                        .bindList("wanted", List.copyOf(wanted))
                        .mapTo(String.class)
                        .list()
                        .stream()
                        .sorted()
                        .toList();
    }

    public void add(Handle handle, String key, String name) {
        add(handle, List.of(Map.entry(key, name)));
    }

    private int add(Handle handle, List<Map.Entry<String, String>> namesByKey) {
        PreparedBatch deletes = handle.prepareBatch("DELETE FROM skeletons WHERE kind = ? AND owner_key = ?");
        PreparedBatch inserts = handle.prepareBatch(
                "INSERT INTO skeletons (kind, owner_key, skeleton, version) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING");
        for (Map.Entry<String, String> entry : namesByKey) {
            deletes.add(kind, entry.getKey());
            skeletons
                    .apply(entry.getValue())
                    .forEach(skeleton -> inserts.add(kind, entry.getKey(), skeleton, ConfusableNames.version()));
        }
        deletes.execute();
        return inserts.execute().length;
    }

    public void remove(Handle handle, String key) {
        handle.execute("DELETE FROM skeletons WHERE kind = ? AND owner_key = ?", kind, key);
    }
}
