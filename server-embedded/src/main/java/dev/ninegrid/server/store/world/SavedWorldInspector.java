package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.world.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** An operator's view of saved zones, players and messages. It takes no claims, and tolerates damaged rows. */
public final class SavedWorldInspector {
    private final SqlRunner sql;

    /**
     * A zone that has saved something.
     *
     * @param key empty unless it is a private instance
     * @param holder the registered server that has claimed it, or 0
     * @param data null if it is damaged
     */
    public record ZoneRow(
            long id,
            String game,
            String map,
            String key,
            int slot,
            long fencingToken,
            long holder,
            Instant used,
            int units,
            @Nullable Map<String, String> data) {}

    /** A saved unit, whose data is null if it is damaged. */
    public record UnitRow(
            int id,
            String kind,
            String name,
            Position position,
            @Nullable Map<String, String> data) {}

    /** A message that has not been delivered yet. */
    public record MessageRow(String game, long number, String body) {}

    /** A player's data, which is null if it is damaged, and the messages that wait for them. */
    public record PlayerRow(@Nullable Map<String, String> data, List<MessageRow> messages) {}

    public SavedWorldInspector(SqlRunner sql) {
        this.sql = sql;
    }

    /** Sorted by game, map, key and slot. */
    public List<ZoneRow> zones() throws StoreException {
        return sql
                .read(handle ->
                        handle.select("""
                        SELECT zones.*, servers.id AS server, (SELECT count(*) FROM units WHERE zone_id = zones.id) AS unit_count
                        FROM zones LEFT JOIN servers ON servers.id = holder WHERE data IS NOT NULL
                        """).map((row, context) -> zoneIn(row)).list())
                .stream()
                .sorted(Comparator.comparing(ZoneRow::game)
                        .thenComparing(ZoneRow::map)
                        .thenComparing(ZoneRow::key)
                        .thenComparingInt(ZoneRow::slot))
                .toList();
    }

    private static ZoneRow zoneIn(ResultSet row) throws SQLException {
        return new ZoneRow(
                row.getLong("id"),
                row.getString("game"),
                row.getString("map"),
                row.getString("instance_key"),
                row.getInt("slot"),
                row.getLong("epoch"),
                row.getLong("server"),
                Instant.ofEpochMilli(row.getLong("used_ms")),
                row.getInt("unit_count"),
                dataIn(row));
    }

    public List<UnitRow> unitsOf(ZoneRow zone) throws StoreException {
        return sql.read(handle -> handle.select("SELECT * FROM units WHERE zone_id = ? ORDER BY id", zone.id())
                .map((row, context) -> new UnitRow(
                        row.getInt("id"),
                        row.getString("kind"),
                        row.getString("name"),
                        new Position(row.getInt("x"), row.getInt("y")),
                        dataIn(row)))
                .list());
    }

    /** Reads from one snapshot, so that what a message carries never shows both in it and in the player's data. */
    public PlayerRow playerOf(Account account) throws StoreException {
        return sql.snapshot(handle -> {
            List<MessageRow> messages = handle.select(
                            "SELECT game, number, body FROM messages WHERE account_id = ? ORDER BY number",
                            account.id())
                    .map((row, context) ->
                            new MessageRow(row.getString("game"), row.getLong("number"), row.getString("body")))
                    .list();
            return handle.select("SELECT data FROM players WHERE account_id = ?", account.id())
                    .map((row, context) -> new PlayerRow(dataIn(row), messages))
                    .findOne()
                    .orElseGet(() -> new PlayerRow(null, messages));
        });
    }

    private static @Nullable Map<String, String> dataIn(ResultSet row) throws SQLException {
        return JsonDataColumn.read(Objects.requireNonNullElse(row.getString("data"), "{}"))
                .orElse(null);
    }

    /**
     * Deletes the zones and their units, or nothing if any of them has been claimed since it was read. A server that
     * still ran one would have its next commit refused, and would start the zone afresh.
     */
    public void delete(List<ZoneRow> zones) throws StoreException {
        sql.write(handle -> {
            SqlRunner.takeGlobalLock(handle);
            for (ZoneRow zone : zones) {
                delete(handle, zone);
            }
            return zones;
        });
    }

    private static void delete(Handle handle, ZoneRow zone) throws StoreException {
        if (handle.execute("DELETE FROM zones WHERE id = ? AND epoch = ?", zone.id(), zone.fencingToken()) == 0) {
            throw new StoreException(
                    "A server has just loaded that zone, so nothing is reset. Stop the server, and try again.");
        }
    }
}
