package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Commits a zone's changes to the world store: its players, its saved units, its own state and its outgoing mail.
 *
 * <p>A commit is taken between handlers and leaves out no change, so the database always holds a state that the zone
 * has really been in.
 */
public final class ZoneSaver {
    private static final String COPY = "copy";

    private final ZoneContext context;
    private final WorldStore store;
    private final MapUnitSpawner spawner;
    private final DataMigration migration;
    private final EntityDataCodec codec;

    /** The rows of units that have been taken out of play since the last commit. */
    private final Map<Integer, SavedUnit> finalRows = new LinkedHashMap<>();

    private final Set<Integer> unitsWithRows = new HashSet<>();
    private final Set<Long> settledMessages = new HashSet<>();

    /** Holds the zone's data as last committed, and no units. Null for a map that has no game. */
    private @Nullable ZoneClaim claim;

    private long copy;
    private boolean committing;

    ZoneSaver(
            ZoneContext context,
            WorldStore store,
            MapUnitSpawner spawner,
            DataMigration migration,
            EntityDataCodec codec) {
        this.context = context;
        this.store = store;
        this.spawner = spawner;
        this.migration = migration;
        this.codec = codec;
    }

    void begin(ZoneClaim granted) {
        claim = ZoneClaim.of(granted.id(), granted.fencingToken(), granted.data());
        SavedData data = SavedData.of(Objects.requireNonNullElse(granted.data(), Map.of()));
        copy = NumberUtils.toLong(data.get(COPY).orElse(""), granted.id() + granted.fencingToken());
        spawner.startingUnits().load(data.get(SavedData.STARTING_UNITS));
    }

    @Nullable
    ZoneClaim claim() {
        return claim;
    }

    /** A number that distinguishes this zone from a later one at the same address which does not continue its state. */
    public long copy() {
        return copy;
    }

    /**
     * Records that a unit has been restored from its row. It needs writing only if that row has not been committed yet.
     */
    void restored(Entity unit) {
        unitsWithRows.add(unit.id());
        if (finalRows.remove(unit.id()) == null) {
            context.changes().unmark(unit);
        } else {
            context.changes().markChanged(unit);
        }
    }

    /** Makes the next commit write the unit as it is now. Its row then stays when the unit leaves the zone. */
    SavedUnit saveForLastTime(Entity unit) {
        SavedUnit row = rowOf(unit);
        finalRows.put(row.id(), row);
        unit.setSaved(false);
        context.changes().unmark(unit);
        return row;
    }

    /** Makes the next commit delete a message that was kept for this zone, since it has been delivered or returned. */
    public void settle(WorldStore.AddressedMail message) {
        settledMessages.add(message.id());
    }

    /** Whether the zone has sent or settled any mail, which should be committed at once. */
    public boolean hasMail() {
        return !context.outbox().isEmpty() || !settledMessages.isEmpty();
    }

    /** Whether a fault has interrupted a commit. No later commit could be complete. */
    public boolean isBroken() {
        return committing;
    }

    /**
     * Commits everything that has changed. Call when no event is waiting, since its handler may be the other half of a
     * change.
     *
     * @param players gives the saves of all players who have changed
     * @param withMoves whether to include units that have only walked
     */
    public void commit(
            Supplier<List<PlayerSave>> players,
            boolean withMoves,
            ZoneSave.AfterSave then,
            WorldStore.CommitListener listener) {
        committing = true;
        if (context.clock().synchronize()) {
            markTimersUnsaved();
        }
        List<PlayerSave> saves = players.get();
        List<Entity> units = context.changes().takeUnits(withMoves);
        ZoneSave zone = claim == null ? null : zoneSave(claim, units, then);
        List<WorldStore.AddressedMail> mail = context.outbox().takeAll();
        if (!saves.isEmpty() || !mail.isEmpty() || (zone != null && !zone.isEmpty())) {
            store.commit(new WorldStore.ChangeSet(saves, zone, mail), listener);
        }
        settledMessages.clear();
        committing = false;
    }

    /** Timers are saved as wall-clock times, which all change when the clock's origin moves. */
    private void markTimersUnsaved() {
        context.api().markUnsaved();
        for (Entity entity : context.entities().all()) {
            if (entity.hasTimers()
                    || (entity instanceof PlayerEntity player
                            && !player.cooldowns().isEmpty())) {
                entity.markUnsaved();
            }
        }
    }

    private ZoneSave zoneSave(ZoneClaim held, List<Entity> changed, ZoneSave.AfterSave then) {
        var rows = new ArrayList<>(finalRows.values());
        finalRows.clear();
        var removed = new HashSet<Integer>();
        for (Entity unit : changed) {
            if (!unit.isGone()) {
                unitsWithRows.add(unit.id());
                rows.add(rowOf(unit));
            } else if (unitsWithRows.remove(unit.id())) {
                removed.add(unit.id());
            }
        }
        boolean zoneHasChanged = context.changes().takeZoneChange();
        // A zone gets data only once it has something to save. A unit that was removed before it got a row counts,
        // since it must not be spawned again.
        boolean isDue = held.data() != null
                ? zoneHasChanged
                : !rows.isEmpty()
                        || !changed.isEmpty()
                        || (zoneHasChanged
                                && !migration.savedValuesOf(context.api()).isEmpty());
        Map<String, String> data = isDue ? zoneData(held) : null;
        if (data == null || data.equals(held.data())) {
            return new ZoneSave(held.id(), held.fencingToken(), null, rows, removed, settledMessages, then);
        }
        claim = ZoneClaim.of(held.id(), held.fencingToken(), data);
        return new ZoneSave(held.id(), held.fencingToken(), data, rows, removed, settledMessages, then);
    }

    private SavedUnit rowOf(Entity entity) {
        SavedData data = SavedData.of(Map.of());
        codec.write(entity, data);
        Unit unit = entity.unit();
        return new SavedUnit(unit.id(), unit.kind(), unit.name(), unit.position(), unit.facing(), data.toMap());
    }

    private Map<String, String> zoneData(ZoneClaim held) {
        SavedData data = SavedData.of(Objects.requireNonNullElse(held.data(), Map.of()));
        data.put(SavedData.ATTRIBUTES, migration.savedValuesOf(context.api()));
        Set<String> stored = data.get(SavedData.STARTING_UNITS).keySet();
        data.put(
                SavedData.STARTING_UNITS,
                spawner.startingUnits()
                        .encode(kind -> stored.contains(kind)
                                || context.game().data().kind(kind).saved()));
        data.put(SavedData.SPAWN_POINTS, spawner.encodeSaved());
        data.put(COPY, copy);
        return data.toMap();
    }
}
