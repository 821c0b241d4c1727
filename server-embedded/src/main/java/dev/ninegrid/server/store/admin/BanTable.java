package dev.ninegrid.server.store.admin;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.sql.NameSkeletonIndex;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The stored bans on names and addresses. A banned name need not belong to an account. */
public final class BanTable {
    private static final String IN_FORCE = "SELECT * FROM bans WHERE (until_ms IS NULL OR until_ms > :now)";

    private final SqlRunner sql;
    private final NameSkeletonIndex skeletons;

    public BanTable(SqlRunner sql) {
        this.sql = sql;
        skeletons = new NameSkeletonIndex(
                sql,
                "ban",
                "SELECT target_key AS name_key, target_label AS name FROM bans WHERE target_key LIKE 'name:%'",
                ConfusableNames::looseSkeletons);
    }

    /** Call before a query of the table {@code skeletons}, outside any transaction. */
    public void completeSkeletons() throws StoreException {
        skeletons.complete();
    }

    public void restored() {
        skeletons.invalidate();
    }

    /** The ban in force on the name or the address. If there are both, the one that ends later. */
    public Optional<Ban> find(String name, InetAddress address, Instant now) throws StoreException {
        return sql.read(handle -> handle.createQuery(
                        IN_FORCE + " AND target_key IN (:name, :address) ORDER BY until_ms DESC NULLS FIRST")
                .bind("now", now.toEpochMilli())
                .bind("name", ModerationTarget.name(name).key())
                .bind("address", ModerationTarget.address(address).key())
                .map((row, context) -> banIn(row))
                .findFirst());
    }

    /** The bans in force on this name, and on those that differ from it only in looks, spaces or punctuation. */
    public List<Ban> onVariantsOf(String name, Instant now) throws StoreException {
        skeletons.complete();
        return sql.read(handle -> skeletons.find(handle, name).stream()
                .flatMap(key -> handle
                        .createQuery(IN_FORCE + " AND target_key = :key")
                        .bind("now", now.toEpochMilli())
                        .bind("key", key)
                        .map((row, context) -> banIn(row))
                        .findOne()
                        .stream())
                .toList());
    }

    /** Whether a ban on some name also keeps out a guest or a new account with this name and address. */
    public boolean coversGuestOrNewAccount(String name, InetAddress address, Instant now) throws StoreException {
        return !onVariantsOf(name, now).isEmpty()
                || sql.read(handle -> handle.createQuery(
                                IN_FORCE + " AND address = :address AND address_until_ms > :now")
                        .bind("now", now.toEpochMilli())
                        .bind("address", ModerationTarget.address(address).key())
                        .map((row, context) -> banIn(row))
                        .findFirst()
                        .isPresent());
    }

    /** The bans in force: first those on addresses, then those on names. */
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

    /** Replaces any ban on the same target, but keeps its link to an address if the new one has none. */
    public void add(Ban ban) throws StoreException {
        Instant until = ban.until();
        LinkedAddressRestriction link = ban.link();
        ModerationTarget target = ban.target();
        sql.write(handle -> {
            int written = handle.createUpdate("""
          INSERT INTO bans (target_key, target_label, reason, until_ms, address, address_until_ms)
          VALUES (:key, :label, :reason, :until, :address, :addressUntil)
          ON CONFLICT (target_key) DO UPDATE
          SET target_label = excluded.target_label, reason = excluded.reason, until_ms = excluded.until_ms,
              address = coalesce(excluded.address, bans.address),
              address_until_ms = coalesce(excluded.address_until_ms, bans.address_until_ms)
          """)
                    .bind("key", target.key())
                    .bind("label", target.toString())
                    .bind("reason", UntrustedText.clean(ban.reason()))
                    .bind("until", until == null ? null : Long.valueOf(until.toEpochMilli()))
                    .bind("address", link == null ? null : link.address().key())
                    .bind(
                            "addressUntil",
                            link == null ? null : Long.valueOf(link.until().toEpochMilli()))
                    .execute();
            if (!target.isAddress()) {
                skeletons.add(handle, target.key(), target.toString());
            }
            return written;
        });
    }

    /** For an address, it also unlinks the address from the bans on names. False if that changes nothing. */
    public boolean remove(ModerationTarget target) throws StoreException {
        return sql.write(handle -> {
            skeletons.remove(handle, target.key());
            return handle.execute("DELETE FROM bans WHERE target_key = ?", target.key())
                            + handle.execute(
                                    "UPDATE bans SET address = NULL, address_until_ms = NULL WHERE address = ?",
                                    target.key())
                    > 0;
        });
    }

    private static Ban banIn(ResultSet row) throws SQLException {
        long untilMs = row.getLong("until_ms");
        Instant until = row.wasNull() ? null : Instant.ofEpochMilli(untilMs);
        return new Ban(
                new ModerationTarget(row.getString("target_key"), row.getString("target_label")),
                row.getString("reason"),
                until,
                LinkedAddressRestriction.in(row));
    }
}
