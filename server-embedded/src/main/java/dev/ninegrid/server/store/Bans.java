package dev.ninegrid.server.store;

import dev.ninegrid.protocol.PlayerText;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The names and addresses that are kept out. A name need not be an account's. */
public final class Bans {
    private static final String IN_FORCE =
            "SELECT target_key, target_label, reason, until_ms FROM bans WHERE (until_ms IS NULL OR until_ms > :now)";

    private final Sql sql;

    Bans(Sql sql) {
        this.sql = sql;
    }

    /** If both the name and the address are banned, the ban that ends later. */
    public Optional<Ban> find(String name, InetAddress address, Instant now) throws StoreException {
        return sql.read(handle -> handle.createQuery(
                        IN_FORCE + " AND target_key IN (:name, :address) ORDER BY until_ms DESC NULLS FIRST")
                .bind("now", now.toEpochMilli())
                .bind("name", Target.name(name).key())
                .bind("address", Target.address(address).key())
                .map((row, context) -> banIn(row))
                .findFirst());
    }

    /** Those in force: addresses, then names. */
    public List<Ban> all(Instant now) throws StoreException {
        return sql
                .read(handle -> handle.createQuery(IN_FORCE)
                        .bind("now", now.toEpochMilli())
                        .map((row, context) -> banIn(row))
                        .list())
                .stream()
                .sorted(Comparator.comparing(ban -> ban.target().key()))
                .toList();
    }

    /** Replaces any ban on the same target. */
    public void add(Ban ban) throws StoreException {
        Instant until = ban.until();
        sql.write(handle -> handle.createUpdate("""
                        INSERT INTO bans (target_key, target_label, reason, until_ms) VALUES (:key, :label, :reason, :until)
                        ON CONFLICT (target_key) DO UPDATE
                        SET target_label = excluded.target_label, reason = excluded.reason, until_ms = excluded.until_ms
                        """)
                .bind("key", ban.target().key())
                .bind("label", ban.target().toString())
                .bind("reason", PlayerText.clean(ban.reason()))
                .bind("until", until == null ? null : Long.valueOf(until.toEpochMilli()))
                .execute());
    }

    /** False if there was no ban on the target. */
    public boolean remove(Target target) throws StoreException {
        return sql.write(handle -> handle.execute("DELETE FROM bans WHERE target_key = ?", target.key()) == 1);
    }

    private static Ban banIn(ResultSet row) throws SQLException {
        long untilMs = row.getLong("until_ms");
        Instant until = row.wasNull() ? null : Instant.ofEpochMilli(untilMs);
        return new Ban(
                new Target(row.getString("target_key"), row.getString("target_label")), row.getString("reason"), until);
    }
}
