package dev.ninegrid.server.store.admin;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The stored mutes. A muted name need not belong to an account. */
public final class MuteTable {
    private final SqlRunner sql;

    public MuteTable(SqlRunner sql) {
        this.sql = sql;
    }

    /** It may include some that have ended since the last {@link #prune}. */
    public List<Mute> all() throws StoreException {
        return sql.read(handle -> handle.createQuery(
                        "SELECT coalesce(name, name_key) AS name, until_ms, address, address_until_ms FROM mutes")
                .map((row, context) -> new Mute(
                        row.getString("name"),
                        Instant.ofEpochMilli(row.getLong("until_ms")),
                        LinkedAddressRestriction.in(row)))
                .list());
    }

    /**
     * Replaces any mute of the same name, but keeps its link to an address if the new one has none. Accounts that
     * inherited the mute get the new end too.
     */
    public void set(Mute mute) throws StoreException {
        LinkedAddressRestriction link = mute.link();
        String key = UntrustedText.nameKey(mute.name());
        long until = mute.until().toEpochMilli();
        sql.write(handle -> {
            handle.createUpdate("""
           INSERT INTO mutes (name_key, name, until_ms, address, address_until_ms)
           VALUES (:key, :name, :until, :address, :addressUntil)
           ON CONFLICT (name_key) DO UPDATE SET name = excluded.name, until_ms = excluded.until_ms, source_key = NULL,
               address = coalesce(excluded.address, mutes.address),
               address_until_ms = coalesce(excluded.address_until_ms, mutes.address_until_ms)
           """)
                    .bind("key", key)
                    .bind("name", mute.name())
                    .bind("until", until)
                    .bind("address", link == null ? null : link.address().key())
                    .bind(
                            "addressUntil",
                            link == null ? null : Long.valueOf(link.until().toEpochMilli()))
                    .execute();
            return handle.execute("UPDATE mutes SET until_ms = ? WHERE source_key = ?", until, key);
        });
    }

    /** Gives a new account the longest mute that it would have had as a guest. */
    public void inherit(String name, InetAddress address, Instant now) throws StoreException {
        Mute source = all().stream()
                .max(Comparator.comparing(mute -> mute.endForGuestOrNewAccount(name, address)))
                .orElse(null);
        if (source == null
                || source.isOf(name)
                || !source.endForGuestOrNewAccount(name, address).isAfter(now)) {
            return;
        }
        sql.write(handle -> handle.execute(
                """
          INSERT INTO mutes (name_key, name, until_ms, source_key)
          SELECT ?, ?, ?, coalesce(source_key, name_key) FROM mutes WHERE name_key = ?
          ON CONFLICT (name_key) DO UPDATE SET until_ms = excluded.until_ms, source_key = excluded.source_key
          """,
                UntrustedText.nameKey(name),
                name,
                source.endForGuestOrNewAccount(name, address).toEpochMilli(),
                UntrustedText.nameKey(source.name())));
    }

    /** Also lifts the mutes that accounts have inherited from it. False if the name had none. */
    public boolean lift(String name) throws StoreException {
        String key = UntrustedText.nameKey(name);
        return sql.write(
                handle -> handle.execute("DELETE FROM mutes WHERE name_key = ? OR source_key = ?", key, key) > 0);
    }

    /** Unlinks an address from all mutes, so that its guests may speak. The muted names stay muted. */
    public void unlink(ModerationTarget address) throws StoreException {
        sql.write(handle -> handle.execute(
                "UPDATE mutes SET address = NULL, address_until_ms = NULL WHERE address = ?", address.key()));
    }

    /** Deletes the mutes that have ended. */
    public void prune(Instant now) throws StoreException {
        sql.write(handle -> handle.execute("DELETE FROM mutes WHERE until_ms <= ?", now.toEpochMilli()));
    }
}
