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
import dev.ninegrid.server.zone.spawn.StartingUnits;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tracks what has changed in a zone, and hands all of it to the keeper at one moment between handlers: players, saved units,
 * the zone's own state and its outgoing messages. No commit leaves out a change, so the database always holds a state that the
 * zone has been in.
 */
public final class ZoneSaver {
    private static final String COPY = "copy";

    public final StartingUnits startingUnits = new StartingUnits();

    private final ZoneContext context;
    private final WorldStore worldStore;
    private final Set<Entity> changed = new LinkedHashSet<>();
    private final Set<Entity> moved = new LinkedHashSet<>();
    private final Map<Integer, SavedUnit> lastRows = new LinkedHashMap<>();
    private final Set<Integer> unitsWithRows = new HashSet<>();
    private final List<WorldStore.AddressedMail> outgoing = new ArrayList<>();
    private final Set<Long> settledMessages = new HashSet<>();

    /** Its units are dropped. Null for a map that has no game. */
    private @Nullable ZoneClaim claim;

    private long copy;
    private boolean zoneHasChanged;
    private boolean isCommitting;

    public ZoneSaver(ZoneContext context, WorldStore worldStore) {
        this.context = context;
        this.worldStore = worldStore;
    }

    void begin(ZoneClaim granted) {
        claim = ZoneClaim.of(granted.id(), granted.fencingToken(), granted.data());
        SavedData data = SavedData.of(Objects.requireNonNullElse(granted.data(), Map.of()));
        copy = NumberUtils.toLong(data.get(COPY).orElse(""), granted.id() + granted.fencingToken());
        startingUnits.load(data.get(SavedData.STARTING_UNITS));
    }

    @Nullable
    ZoneClaim claim() {
        return claim;
    }

    /** Tells this zone from a later one at the same address that does not continue it. */
    public long copy() {
        return copy;
    }

    /** The unit has been restored from its row. */
    void loaded(Entity unit) {
        unitsWithRows.add(unit.id());
        if (lastRows.remove(unit.id()) == null) {
            changed.remove(unit);
        } else {
            changed.add(unit);
        }
    }

    /** The next commit writes the unit as it is now, and its row then stays when it leaves the zone. */
    SavedUnit saveForLastTime(Entity unit) {
        SavedUnit row = rowOf(unit);
        lastRows.put(row.id(), row);
        unit.isSaved = false;
        changed.remove(unit);
        moved.remove(unit);
        return row;
    }

    public void changed(Entity unit) {
        changed.add(unit);
    }

    /** Nothing depends on where a unit has walked, so that can wait for the next regular save. */
    public void moved(Entity unit) {
        moved.add(unit);
    }

    public void zoneChanged() {
        zoneHasChanged = true;
    }

    public void send(WorldStore.AddressedMail message) {
        outgoing.add(message);
    }

    /** The zone is done with a message that has come back to it. */
    public void settled(WorldStore.AddressedMail message) {
        settledMessages.add(message.id());
    }

    /** Whether it has sent or settled any, which the database should hear of at once. */
    public boolean hasMessages() {
        return !outgoing.isEmpty() || !settledMessages.isEmpty();
    }

    /** Whether a fault has broken a commit off, after which no other could be whole. */
    public boolean isBroken() {
        return isCommitting;
    }

    /**
     * Call when no event waits, since its handler may be the other half of a change.
     *
     * @param players gives the saves of all players who have changed
     * @param withMoves whether units that have only walked are written too
     */
    public void commit(
            Supplier<List<PlayerSave>> players,
            boolean withMoves,
            ZoneSave.AfterSave then,
            WorldStore.CommitListener listener) {
        isCommitting = true;
        if (context.calendar.synchronize()) {
            markTimersUnsaved();
        }
        if (withMoves) {
            changed.addAll(moved);
            moved.clear();
        }
        List<PlayerSave> saves = players.get();
        ZoneSave zone = claim == null ? null : takeChanges(claim, then);
        if (!saves.isEmpty() || !outgoing.isEmpty() || (zone != null && !zone.isEmpty())) {
            worldStore.commit(new WorldStore.ChangeSet(saves, zone, List.copyOf(outgoing)), listener);
        }
        changed.clear();
        outgoing.clear();
        settledMessages.clear();
        isCommitting = false;
    }

    private void markTimersUnsaved() {
        zoneChanged();
        for (Entity entity : context.entities.all()) {
            if (entity.hasTimers()
                    || (entity instanceof PlayerEntity playerEntity && !playerEntity.cooldowns.isEmpty())) {
                entity.markUnsaved();
            }
        }
    }

    private ZoneSave takeChanges(ZoneClaim held, ZoneSave.AfterSave then) {
        var units = new ArrayList<>(lastRows.values());
        lastRows.clear();
        var removed = new HashSet<Integer>();
        for (Entity entity : changed) {
            if (!entity.isGone()) {
                unitsWithRows.add(entity.id());
                units.add(rowOf(entity));
            } else if (unitsWithRows.remove(entity.id())) {
                removed.add(entity.id());
            }
        }
        boolean isFirst = held.data() == null;
        boolean isDue = isFirst
                ? !units.isEmpty()
                        // One that was removed before it got a row must not be spawned again.
                        || !changed.isEmpty()
                        || (zoneHasChanged
                                && !context.migration.savedValuesOf(context).isEmpty())
                : zoneHasChanged;
        zoneHasChanged = false;
        Map<String, String> data = isDue ? ownData(held) : null;
        if (data == null || data.equals(held.data())) {
            return new ZoneSave(held.id(), held.fencingToken(), null, units, removed, settledMessages, then);
        }
        claim = ZoneClaim.of(held.id(), held.fencingToken(), data);
        return new ZoneSave(held.id(), held.fencingToken(), data, units, removed, settledMessages, then);
    }

    private SavedUnit rowOf(Entity entity) {
        SavedData data = SavedData.of(Map.of());
        context.codec.write(entity, data);
        Unit unit = entity.unit();
        return new SavedUnit(unit.id(), unit.kind(), unit.name(), unit.position(), unit.facing(), data.toMap());
    }

    private Map<String, String> ownData(ZoneClaim held) {
        SavedData data = SavedData.of(Objects.requireNonNullElse(held.data(), Map.of()));
        data.put(SavedData.ATTRIBUTES, context.migration.savedValuesOf(context));
        Set<String> stored = data.get(SavedData.STARTING_UNITS).keySet();
        data.put(
                SavedData.STARTING_UNITS,
                startingUnits.encode(kind -> stored.contains(kind)
                        || context.gameVersion().data().kind(kind).saved()));
        data.put(SavedData.SPAWN_POINTS, context.spawner.encode(point -> point.isSaved));
        data.put(COPY, copy);
        return data.toMap();
    }
}
