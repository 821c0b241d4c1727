package dev.ninegrid.server.store.social;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.sql.NameSkeletonIndex;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The stored guilds. An account is in at most one, and a guild is deleted when its last member leaves. */
public final class GuildTable {
    private static final String IF_EMPTY = " AND NOT EXISTS (SELECT 1 FROM guild_members WHERE guild_id = guilds.id)";

    private final SqlRunner sql;
    private final NameSkeletonIndex skeletons;

    public GuildTable(SqlRunner sql) {
        this.sql = sql;
        skeletons = new NameSkeletonIndex(
                sql,
                "guild",
                "SELECT name_key, name FROM guilds WHERE EXISTS (SELECT 1 FROM guild_members WHERE guild_id = guilds.id)",
                ConfusableNames::skeletons);
    }

    public void restored() {
        skeletons.invalidate();
    }

    public Optional<Guild> of(long account) throws StoreException {
        return sql.read(handle -> of(account, handle));
    }

    private static Optional<Guild> of(long account, Handle handle) {
        record Row(long guild, String guildName, long account, String name) {}
        List<Row> rows = handle.createQuery("""
        SELECT guilds.id, guilds.name, accounts.id, accounts.name
        FROM guild_members JOIN guilds ON guilds.id = guild_id JOIN accounts ON accounts.id = account_id
        WHERE guild_id = (SELECT guild_id FROM guild_members WHERE account_id = :account)
        ORDER BY place, account_id
        """)
                .bind("account", account)
                .map((row, context) -> new Row(row.getLong(1), row.getString(2), row.getLong(3), row.getString(4)))
                .list();
        var members = new LinkedHashMap<Long, String>();
        rows.forEach(row -> members.put(row.account(), row.name()));
        return rows.stream().findFirst().map(row -> new Guild(row.guild(), row.guildName(), members));
    }

    /** Empty if the name or one that looks like it is taken, or the founder is gone or in a guild already. */
    public Optional<Guild> create(String name, long founder) throws StoreException {
        long id = sql.newId();
        String key = UntrustedText.nameKey(name);
        skeletons.complete();
        return sql.write(handle -> {
            NameSkeletonIndex.lock(handle);
            if (!skeletons.find(handle, name).isEmpty()) {
                return Optional.empty();
            }
            // Deleting accounts may have left a guild of this name with no members.
            handle.execute("DELETE FROM guilds WHERE name_key = ?" + IF_EMPTY, key);
            handle.execute(
                    "INSERT INTO guilds (id, name, name_key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", id, name, key);
            Optional<Guild> created = join(id, founder, handle);
            if (created.isPresent()) {
                skeletons.add(handle, key, name);
            }
            return created;
        });
    }

    /** Empty if the guild or the account is gone, or the account is in a guild already. */
    public Optional<Guild> join(long guild, long account) throws StoreException {
        return sql.write(handle -> join(guild, account, handle));
    }

    private static Optional<Guild> join(long guild, long account, Handle handle) {
        int joined = handle.createUpdate("""
        INSERT INTO guild_members (account_id, guild_id, place)
        SELECT accounts.id, guilds.id, (SELECT coalesce(max(place), 0) + 1 FROM guild_members WHERE guild_id = :guild)
        FROM accounts, guilds WHERE accounts.id = :account AND guilds.id = :guild
        ON CONFLICT DO NOTHING
        """)
                .bind("guild", guild)
                .bind("account", account)
                .execute();
        return joined == 1 ? of(account, handle) : Optional.empty();
    }

    /** False if the account was not in it. */
    public boolean leave(long guild, long account) throws StoreException {
        return sql.write(handle -> {
            int left =
                    handle.execute("DELETE FROM guild_members WHERE guild_id = ? AND account_id = ?", guild, account);
            handle.execute("DELETE FROM guilds WHERE id = ?" + IF_EMPTY, guild);
            return left == 1;
        });
    }
}
