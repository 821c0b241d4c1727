package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The saved zones and their units. Like a player, each zone has a fencing token (the column {@code epoch}) and a server
 * that holds it.
 *
 * <p>A map's zones are stored in numbered slots. A server's Nth instance takes slot N, or the next one that no other
 * running server holds, so two servers on one database never run the same saved zone.
 */
public final class ZoneTable {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneTable.class);

    private final SqlRunner sql;

    /** @param holder 0 unless a server that is still registered holds it */
    private record ZoneSlot(long id, int number, long fencingToken, long holder, int holderInstance) {}

    public ZoneTable(SqlRunner sql) {
        this.sql = sql;
    }

    /**
     * Claims a zone and reads it. This raises its fencing token, so that earlier claims can no longer save.
     *
     * @param running the other servers that are known to be running, whose slots are skipped
     * @throws DamagedRowException if the zone's own data cannot be read. Nothing is changed then
     */
    public ClaimAttempt<ZoneClaim> claim(ZoneAddress address, long server, Set<Long> running) throws StoreException {
        return sql.write(handle -> {
            SqlRunner.takeGlobalLock(handle);
            formerNamesOf(handle, address).forEach(former -> rename(handle, address, former));
            Map<Integer, ZoneSlot> slots = slotsOf(handle, address);
            ZoneSlot slot = slots.values().stream()
                    .filter(held -> held.holder() == server && held.holderInstance() == address.instance())
                    .findAny()
                    .orElse(null);
            for (int number = address.instance(); slot == null; number++) {
                ZoneSlot next = slots.containsKey(number) ? slots.get(number) : create(handle, address, number);
                if (next.holder() == 0) {
                    slot = next;
                } else if (next.holder() != server && !running.contains(next.holder())) {
                    return new ClaimAttempt.Held<>(next.holder());
                }
            }
            return new ClaimAttempt.Granted<>(take(handle, slot.id(), address, server));
        });
    }

    /** Map names match in any letter case, so a name that differs only in case also counts as a former name. */
    private static List<String> formerNamesOf(Handle handle, ZoneAddress address) {
        return handle
                .select("SELECT DISTINCT map FROM zones WHERE game = ? AND map <> ?", address.game(), address.map())
                .mapTo(String.class)
                .list()
                .stream()
                .filter(map -> map.equalsIgnoreCase(address.map())
                        || address.formerMaps().stream().anyMatch(map::equalsIgnoreCase))
                .sorted()
                .toList();
    }

    /** Moves zones from a former map name. Data already saved under the new name is never overwritten. */
    private static void rename(Handle handle, ZoneAddress address, String former) {
        handle.execute("""
                DELETE FROM zones WHERE game = ? AND map = ? AND data IS NULL AND EXISTS (SELECT 1 FROM zones old
                    WHERE old.game = zones.game AND old.map = ? AND old.instance_key = zones.instance_key AND old.slot = zones.slot)
                """, address.game(), address.map(), former);
        handle.execute("""
                UPDATE zones SET map = ? WHERE game = ? AND map = ? AND NOT EXISTS (SELECT 1 FROM zones taken
                    WHERE taken.game = zones.game AND taken.map = ? AND taken.instance_key = zones.instance_key AND taken.slot = zones.slot)
                """, address.map(), address.game(), former, address.map());
    }

    private static Map<Integer, ZoneSlot> slotsOf(Handle handle, ZoneAddress address) {
        return handle.select("""
                SELECT zones.id, slot, epoch, servers.id AS holder, holder_instance FROM zones LEFT JOIN servers ON servers.id = holder
                WHERE game = ? AND map = ? AND instance_key = ?
                """, address.game(), address.map(), address.key())
                .map((row, context) -> new ZoneSlot(
                        row.getLong("id"),
                        row.getInt("slot"),
                        row.getLong("epoch"),
                        row.getLong("holder"),
                        row.getInt("holder_instance")))
                .collect(Collectors.toMap(ZoneSlot::number, slot -> slot));
    }

    private ZoneSlot create(Handle handle, ZoneAddress address, int number) {
        var slot = new ZoneSlot(sql.newId(), number, 0, 0, 0);
        handle.execute(
                "INSERT INTO zones (id, game, map, instance_key, slot, epoch, used_ms) VALUES (?, ?, ?, ?, ?, 0, 0)",
                slot.id(),
                address.game(),
                address.map(),
                address.key(),
                number);
        return slot;
    }

    private ZoneClaim take(Handle handle, long id, ZoneAddress address, long server) {
        ZoneClaim zone = handle.select(
                        "UPDATE zones SET epoch = epoch + 1, holder = ?, holder_instance = ?, used_ms = "
                                + sql.backend().nowMs() + " WHERE id = ? RETURNING epoch, data",
                        server,
                        address.instance(),
                        id)
                .map((row, context) ->
                        ZoneClaim.of(id, row.getLong("epoch"), dataOf(row.getString("data"), id, address)))
                .one();
        var units = new ArrayList<SavedUnit>();
        int lastUnitId = handle.select("SELECT * FROM units WHERE zone_id = ? ORDER BY id", id)
                .reduceResultSet(0, (last, row, context) -> {
                    int unit = row.getInt("id");
                    Map<String, String> data =
                            JsonDataColumn.read(row.getString("data")).orElse(null);
                    if (data == null) {
                        LOG.error(
                                "The saved unit {} on the map '{}' is damaged, and is left out. Correct its column data in the table units, where zone_id is {}.",
                                unit,
                                address.map(),
                                id);
                    } else {
                        units.add(new SavedUnit(
                                unit,
                                row.getString("kind"),
                                row.getString("name"),
                                new Position(row.getInt("x"), row.getInt("y")),
                                row.getInt("facing"),
                                data));
                    }
                    return unit;
                });
        return new ZoneClaim(id, zone.fencingToken(), zone.data(), units, lastUnitId, MailTable.returnedTo(handle, id));
    }

    private static @Nullable Map<String, String> dataOf(@Nullable String json, long id, ZoneAddress address) {
        return json == null
                ? null
                : JsonDataColumn.read(json)
                        .orElseThrow(() -> new DamagedRowException(
                                "The saved zone of the map '%s' is damaged, so it does not open. Correct its column data in the table zones, where id is %d, to a JSON object of texts."
                                        .formatted(address.map(), id)));
    }

    /** Locks the zone's row and writes its own data. Returns false if its fencing token is stale. */
    static boolean update(Handle handle, ZoneSave save) {
        return handle.createUpdate("""
                UPDATE zones SET data = coalesce(:data, data), holder = CASE WHEN :runs = 1 THEN holder END, used_ms = :now
                WHERE id = :id AND epoch = :epoch
                """)
                        .bind("data", save.data() == null ? null : JsonDataColumn.write(save.data()))
                        .bind("runs", save.then() == ZoneSave.AfterSave.RUNS_ON ? 1 : 0)
                        .bind("now", System.currentTimeMillis())
                        .bind("id", save.zoneId())
                        .bind("epoch", save.fencingToken())
                        .execute()
                == 1;
    }

    /** Call after {@link #update} has succeeded. */
    static void updateUnits(Handle handle, ZoneSave save) {
        if (save.then() == ZoneSave.AfterSave.IS_DELETED) {
            handle.execute("DELETE FROM zones WHERE id = ?", save.zoneId());
            return;
        }
        save.settledMessages()
                .forEach(message -> handle.execute(
                        "DELETE FROM returned_messages WHERE zone_id = ? AND id = ?", save.zoneId(), message));
        if (!save.removedUnits().isEmpty()) {
            PreparedBatch removals = handle.prepareBatch("DELETE FROM units WHERE zone_id = ? AND id = ?");
            save.removedUnits().forEach(unit -> removals.add(save.zoneId(), unit));
            removals.execute();
        }
        if (!save.units().isEmpty()) {
            PreparedBatch changes = handle.prepareBatch("""
                    INSERT INTO units (zone_id, id, kind, name, x, y, facing, data) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT (zone_id, id) DO UPDATE
                        SET kind = excluded.kind, x = excluded.x, y = excluded.y, facing = excluded.facing, data = excluded.data
                    """);
            for (SavedUnit unit : save.units()) {
                changes.add(
                        save.zoneId(),
                        unit.id(),
                        unit.kind(),
                        unit.name(),
                        unit.position().x(),
                        unit.position().y(),
                        unit.facing(),
                        JsonDataColumn.write(unit.data()));
            }
            changes.execute();
        }
    }

    static void voidClaim(Handle handle, ZoneSave save) {
        handle.execute(
                "UPDATE zones SET epoch = epoch + 1, holder = NULL WHERE id = ? AND epoch = ?",
                save.zoneId(),
                save.fencingToken());
    }

    /** The maps on which a game has saved anything. */
    public Set<String> mapsOf(String game) throws StoreException {
        return sql.read(
                handle -> handle.select("SELECT DISTINCT map FROM zones WHERE game = ? AND data IS NOT NULL", game)
                        .mapTo(String.class)
                        .set());
    }

    /** Deletes the private instances that a stop or a crash left behind, and that have been unused for that long. */
    public int deletePrivateOlderThan(Duration age) throws StoreException {
        return sql.write(handle -> handle.execute(
                "DELETE FROM zones WHERE instance_key <> '' AND NOT EXISTS (SELECT 1 FROM servers WHERE servers.id = holder) AND used_ms < "
                        + sql.backend().nowMs() + " - ?",
                age.toMillis()));
    }
}
