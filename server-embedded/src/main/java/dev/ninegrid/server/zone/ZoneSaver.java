package dev.ninegrid.server.zone;

import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedUnit;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.server.store.ZoneSave;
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
final class ZoneSaver {
    private static final String COPY = "copy";

    final StartingUnits startingUnits = new StartingUnits();

    private final Scene scene;
    private final Keeper keeper;
    private final Set<Actor> changed = new LinkedHashSet<>();
    private final Set<Actor> moved = new LinkedHashSet<>();
    private final Map<Integer, SavedUnit> lastRows = new LinkedHashMap<>();
    private final Set<Integer> unitsWithRows = new HashSet<>();
    private final List<Keeper.Envelope> outgoing = new ArrayList<>();
    private final Set<Long> settledMessages = new HashSet<>();

    /** Its units are dropped. Null for a map that has no game. */
    private @Nullable ZoneClaim claim;

    private long copy;
    private boolean zoneHasChanged;
    private boolean isCommitting;

    ZoneSaver(Scene scene, Keeper keeper) {
        this.scene = scene;
        this.keeper = keeper;
    }

    void begin(ZoneClaim granted) {
        claim = ZoneClaim.of(granted.id(), granted.epoch(), granted.data());
        SavedData data = SavedData.of(Objects.requireNonNullElse(granted.data(), Map.of()));
        copy = NumberUtils.toLong(data.get(COPY).orElse(""), granted.id() + granted.epoch());
        startingUnits.load(data.get(SavedData.STARTING_UNITS));
    }

    @Nullable
    ZoneClaim claim() {
        return claim;
    }

    /** Tells this zone from a later one at the same address that does not continue it. */
    long copy() {
        return copy;
    }

    /** The unit has been restored from its row. */
    void loaded(Actor unit) {
        unitsWithRows.add(unit.id());
        if (lastRows.remove(unit.id()) == null) {
            changed.remove(unit);
        } else {
            changed.add(unit);
        }
    }

    /** The next commit writes the unit as it is now, and its row then stays when it leaves the zone. */
    SavedUnit saveForLastTime(Actor unit) {
        SavedUnit row = rowOf(unit);
        lastRows.put(row.id(), row);
        unit.isSaved = false;
        changed.remove(unit);
        moved.remove(unit);
        return row;
    }

    void changed(Actor unit) {
        changed.add(unit);
    }

    /** Nothing depends on where a unit has walked, so that can wait for the next regular save. */
    void moved(Actor unit) {
        moved.add(unit);
    }

    void zoneChanged() {
        zoneHasChanged = true;
    }

    void send(Keeper.Envelope message) {
        outgoing.add(message);
    }

    /** The zone is done with a message that has come back to it. */
    void settled(Keeper.Envelope message) {
        settledMessages.add(message.id());
    }

    /** Whether it has sent or settled any, which the database should hear of at once. */
    boolean hasMessages() {
        return !outgoing.isEmpty() || !settledMessages.isEmpty();
    }

    /** Whether a fault has broken a commit off, after which no other could be whole. */
    boolean isBroken() {
        return isCommitting;
    }

    /**
     * Call when no event waits, since its handler may be the other half of a change.
     *
     * @param players gives the saves of all players who have changed
     * @param withMoves whether units that have only walked are written too
     */
    void commit(Supplier<List<Save>> players, boolean withMoves, ZoneSave.Then then, Keeper.Listener listener) {
        isCommitting = true;
        if (scene.calendar.synchronize()) {
            markTimersUnsaved();
        }
        if (withMoves) {
            changed.addAll(moved);
            moved.clear();
        }
        List<Save> saves = players.get();
        ZoneSave zone = claim == null ? null : takeChanges(claim, then);
        if (!saves.isEmpty() || !outgoing.isEmpty() || (zone != null && !zone.isEmpty())) {
            keeper.keep(new Keeper.Changes(saves, zone, List.copyOf(outgoing)), listener);
        }
        changed.clear();
        outgoing.clear();
        settledMessages.clear();
        isCommitting = false;
    }

    private void markTimersUnsaved() {
        zoneChanged();
        for (Actor actor : scene.cast.all()) {
            if (actor.hasTimers() || (actor instanceof Avatar avatar && !avatar.cooldowns.isEmpty())) {
                actor.markUnsaved();
            }
        }
    }

    private ZoneSave takeChanges(ZoneClaim held, ZoneSave.Then then) {
        var units = new ArrayList<>(lastRows.values());
        lastRows.clear();
        var removed = new HashSet<Integer>();
        for (Actor actor : changed) {
            if (!actor.isGone()) {
                unitsWithRows.add(actor.id());
                units.add(rowOf(actor));
            } else if (unitsWithRows.remove(actor.id())) {
                removed.add(actor.id());
            }
        }
        boolean isFirst = held.data() == null;
        boolean isDue = isFirst
                ? !units.isEmpty()
                        // One that was removed before it got a row must not be spawned again.
                        || !changed.isEmpty()
                        || (zoneHasChanged
                                && !scene.migration.savedValuesOf(scene).isEmpty())
                : zoneHasChanged;
        zoneHasChanged = false;
        Map<String, String> data = isDue ? ownData(held) : null;
        if (data == null || data.equals(held.data())) {
            return new ZoneSave(held.id(), held.epoch(), null, units, removed, settledMessages, then);
        }
        claim = ZoneClaim.of(held.id(), held.epoch(), data);
        return new ZoneSave(held.id(), held.epoch(), data, units, removed, settledMessages, then);
    }

    private SavedUnit rowOf(Actor actor) {
        SavedData data = SavedData.of(Map.of());
        scene.codec.write(actor, data);
        Unit unit = actor.unit();
        return new SavedUnit(unit.id(), unit.kind(), unit.name(), unit.position(), unit.facing(), data.toMap());
    }

    private Map<String, String> ownData(ZoneClaim held) {
        SavedData data = SavedData.of(Objects.requireNonNullElse(held.data(), Map.of()));
        data.put(SavedData.ATTRIBUTES, scene.migration.savedValuesOf(scene));
        Set<String> stored = data.get(SavedData.STARTING_UNITS).keySet();
        data.put(
                SavedData.STARTING_UNITS,
                startingUnits.encode(kind -> stored.contains(kind)
                        || scene.edition().data().kind(kind).saved()));
        data.put(SavedData.SPAWN_POINTS, scene.mapUnits.encode(point -> point.isSaved));
        data.put(COPY, copy);
        return data.toMap();
    }
}
