package dev.ninegrid.server.store.admin;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * The address that each name has played from in the last day, so that a ban or mute can follow its player to a new
 * name.
 */
public final class RecentPlayerTable {
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    private final SqlRunner sql;

    private record RecentPlayer(String key, String name, String address) {}

    public RecentPlayerTable(SqlRunner sql) {
        this.sql = sql;
    }

    /** A loopback address is not recorded, since all players behind a tunnel share it. */
    public static boolean records(InetAddress address) {
        return !address.isLoopbackAddress();
    }

    public void record(String name, InetAddress address, Instant now) throws StoreException {
        if (!records(address)) {
            return;
        }
        sql.write(handle -> handle.execute(
                """
          INSERT INTO recent_players (name_key, name, address, is_private, seen_ms) VALUES (?, ?, ?, ?, ?)
          ON CONFLICT (name_key) DO UPDATE SET name = excluded.name, address = excluded.address,
              is_private = excluded.is_private, seen_ms = excluded.seen_ms
          """,
                UntrustedText.nameKey(name),
                name,
                ModerationTarget.address(address).key(),
                isPrivate(address) ? 1 : 0,
                now.toEpochMilli()));
    }

    /** Deletes the addresses that are too old to be used. */
    public void prune(Instant now) throws StoreException {
        sql.write(handle -> handle.execute(
                "DELETE FROM recent_players WHERE seen_ms <= ?",
                now.minus(KEPT_FOR).toEpochMilli()));
    }

    private static boolean isPrivate(InetAddress address) {
        boolean uniqueLocal = address instanceof Inet6Address && (address.getAddress()[0] & 0xFE) == 0xFC;
        return address.isSiteLocalAddress() || address.isLinkLocalAddress() || uniqueLocal;
    }

    public static void forget(Handle handle, String key) {
        handle.execute("DELETE FROM recent_players WHERE name_key = ?", key);
    }

    /** The address that the name has played from, or else that of a guest whose name looks like it. */
    public Optional<ModerationTarget> addressOf(String name, Instant now) throws StoreException {
        return sql.read(handle -> find(handle, name, now)).map(row -> ModerationTarget.decode(row.address()));
    }

    /** Empty if the address is unknown, or may be that of a tunnel or proxy through which everyone comes. */
    public Optional<LinkedAddressRestriction> linkFor(String name, Instant now) throws StoreException {
        return sql.read(handle -> find(handle, name, now).filter(row -> !isShared(handle, row, now)))
                .map(row -> new LinkedAddressRestriction(
                        ModerationTarget.decode(row.address()), now.plus(LinkedAddressRestriction.LIFETIME)));
    }

    private static Optional<RecentPlayer> find(Handle handle, String name, Instant now) {
        String key = UntrustedText.nameKey(name);
        return rows(handle, now, "name_key = ?", key).stream()
                .findFirst()
                .or(() -> rows(
                                handle,
                                now,
                                "NOT EXISTS (SELECT 1 FROM accounts WHERE name_key IN (recent_players.name_key, ?))",
                                key)
                        .stream()
                        .filter(guest -> ConfusableNames.match(guest.name(), name))
                        .findFirst());
    }

    private static List<RecentPlayer> rows(Handle handle, Instant now, String condition, String argument) {
        return handle.select(
                        "SELECT name_key, name, address FROM recent_players WHERE seen_ms > ? AND " + condition
                                + " ORDER BY seen_ms DESC",
                        now.minus(KEPT_FOR).toEpochMilli(),
                        argument)
                .map((row, context) -> new RecentPlayer(row.getString(1), row.getString(2), row.getString(3)))
                .list();
    }

    /**
     * Whether others share the address, so that a ban should not extend to it. On a public address only staff count,
     * since a player could invent any number of housemates. On a private address, such as Docker's or most proxies',
     * any other player counts, unless a ban or mute is already linked to the address.
     */
    private static boolean isShared(Handle handle, RecentPlayer player, Instant now) {
        return handle.createQuery("""
          SELECT 1 FROM recent_players other
          WHERE address = :address AND name_key <> :key AND seen_ms > :since AND (
              EXISTS (SELECT 1 FROM accounts JOIN roles ON account_id = id WHERE name_key = other.name_key)
              OR (is_private = 1
                  AND NOT EXISTS (SELECT 1 FROM bans WHERE address = :address AND address_until_ms > :now)
                  AND NOT EXISTS (SELECT 1 FROM mutes WHERE address = :address AND address_until_ms > :now)))
          """)
                .bind("address", player.address())
                .bind("key", player.key())
                .bind("since", now.minus(KEPT_FOR).toEpochMilli())
                .bind("now", now.toEpochMilli())
                .mapTo(int.class)
                .findFirst()
                .isPresent();
    }
}
