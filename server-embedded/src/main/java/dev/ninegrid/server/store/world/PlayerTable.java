package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.world.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * The saved players. Each has a fencing token (the column {@code epoch}), so that if a player is loaded twice, only the
 * later copy can be saved.
 */
public final class PlayerTable {
    private final SqlRunner sql;

    public PlayerTable(SqlRunner sql) {
        this.sql = sql;
    }

    /**
     * Claims a player and reads their state. This raises their fencing token, so that earlier claims can no longer
     * save. If another server holds the player, it is asked to release them instead, so that its last changes are not
     * lost.
     *
     * @param force takes the player even if another server holds them
     * @throws DamagedRowException if the player's data cannot be read. Nothing is changed then
     */
    public ClaimAttempt<PlayerClaim> claim(long accountId, long server, boolean force) throws StoreException {
        return sql.write(handle -> {
            Optional<PlayerClaim> claim = handle.createQuery("""
                    UPDATE players SET epoch = epoch + 1, holder = :server, is_wanted = 0
                    WHERE account_id = :id
                        AND (:insist = 1 OR holder = :server OR NOT EXISTS (SELECT 1 FROM servers WHERE id = holder))
                    RETURNING epoch, map, x, y, facing, data, (SELECT name FROM accounts WHERE id = :id) AS name
                    """)
                    .bind("id", accountId)
                    .bind("server", server)
                    .bind("insist", force ? 1 : 0)
                    .map((row, context) -> new PlayerClaim(row.getLong("epoch"), playerIn(row)))
                    .findOne();
            if (claim.isPresent()) {
                return new ClaimAttempt.Granted<>(claim.get());
            }
            return handle.select(
                            "UPDATE players SET is_wanted = 1 WHERE account_id = ? RETURNING coalesce(holder, 0)",
                            accountId)
                    .mapTo(Long.class)
                    .findOne()
                    .<ClaimAttempt<PlayerClaim>>map(ClaimAttempt.Held::new)
                    .orElseGet(ClaimAttempt.Gone::new);
        });
    }

    /**
     * Writes the saves. Returns those that were refused because their fencing token is stale or their account is gone.
     */
    static List<PlayerSave> update(Handle handle, List<PlayerSave> saves, long server) {
        if (saves.isEmpty()) {
            return List.of();
        }
        // Two servers that lock rows in the same order cannot deadlock.
        List<PlayerSave> sorted = saves.stream()
                .sorted(Comparator.comparingLong(PlayerSave::accountId))
                .toList();
        PreparedBatch batch = handle.prepareBatch("""
                UPDATE players SET map = :map, x = :x, y = :y, facing = :facing, data = :data, holder = :holder
                WHERE account_id = :id AND epoch = :epoch
                """);
        for (PlayerSave save : sorted) {
            SavedPlayer player = save.player();
            batch.bind("map", player.map())
                    .bind("x", player.position().x())
                    .bind("y", player.position().y())
                    .bind("facing", player.facing())
                    .bind("data", JsonDataColumn.write(player.data()))
                    .bind("holder", save.isLast() ? null : (Long) server)
                    .bind("id", save.accountId())
                    .bind("epoch", save.fencingToken())
                    .add();
        }
        int[] written = batch.execute();
        return IntStream.range(0, written.length)
                .filter(i -> written[i] == 0)
                .mapToObj(sorted::get)
                .toList();
    }

    static boolean exists(Handle handle, long accountId) {
        return handle.select("SELECT 1 FROM players WHERE account_id = ?", accountId)
                .mapTo(Integer.class)
                .findOne()
                .isPresent();
    }

    static void voidClaim(Handle handle, PlayerSave save) {
        handle.execute(
                "UPDATE players SET epoch = epoch + 1, holder = NULL WHERE account_id = ? AND epoch = ?",
                save.accountId(),
                save.fencingToken());
    }

    /**
     * Each account's value for one data key, by account name. Damaged rows are left out. It scans every player, since
     * SQLite and PostgreSQL have no JSON syntax in common.
     */
    public Map<String, String> valuesOf(String key) throws StoreException {
        return sql.read(handle -> handle.createQuery(
                        "SELECT name, data FROM players JOIN accounts ON id = account_id WHERE data LIKE :pattern")
                .bind("pattern", "%" + key + "%")
                .reduceResultSet(new HashMap<String, String>(), (values, row, context) -> {
                    String name = row.getString("name");
                    JsonDataColumn.read(row.getString("data"))
                            .map(data -> data.get(key))
                            .ifPresent(value -> values.put(name, value));
                    return values;
                }));
    }

    private static @Nullable SavedPlayer playerIn(ResultSet row) throws SQLException {
        String map = row.getString("map");
        if (map == null) {
            return null;
        }
        String name = row.getString("name");
        Map<String, String> data = JsonDataColumn.read(Objects.requireNonNullElse(row.getString("data"), "{}"))
                .orElseThrow(() -> new DamagedRowException(
                        "The saved data of '%s' is damaged, so that account cannot play. Correct its column data in the table players to a JSON object of texts, or take it from a backup."
                                .formatted(name)));
        return new SavedPlayer(map, new Position(row.getInt("x"), row.getInt("y")), row.getInt("facing"), data);
    }
}
