package dev.ninegrid.server.store.social;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.util.List;

/** The names that each account ignores. An ignored name need not belong to any player. */
public final class IgnoreTable {
    private final SqlRunner sql;

    public IgnoreTable(SqlRunner sql) {
        this.sql = sql;
    }

    public List<String> of(long account) throws StoreException {
        return sql.read(handle -> handle.select("SELECT name FROM ignores WHERE account_id = ?", account)
                .mapTo(String.class)
                .list());
    }

    /** False if that changes nothing. */
    public boolean set(long account, String name, boolean ignored) throws StoreException {
        String key = UntrustedText.nameKey(name);
        return 1
                == sql.write(handle -> ignored
                        ? handle.execute(
                                "INSERT INTO ignores (account_id, name_key, name) SELECT id, ?, ? FROM accounts WHERE id = ? ON CONFLICT DO NOTHING",
                                key,
                                name,
                                account)
                        : handle.execute("DELETE FROM ignores WHERE account_id = ? AND name_key = ?", account, key));
    }
}
