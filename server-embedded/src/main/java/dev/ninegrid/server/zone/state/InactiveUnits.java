package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The saved units of a zone that are not in play. While the zone starts, that is all of them. Afterwards it is those
 * whose kind the game no longer saves, and those whose objects have been deleted from the map.
 *
 * <p>Their rows stay in the database, and a reload may bring them back.
 */
final class InactiveUnits implements MapUnitSpawner.OrphanHandler {
    private static final Logger LOG = LoggerFactory.getLogger(InactiveUnits.class);

    private final ZoneContext context;
    private final ZoneSaver saver;
    private final EntityDataCodec codec;
    private final Map<Integer, SavedUnit> rows = new TreeMap<>();

    /** The ids of the units that the rules have seen leave their areas, and so must see enter them again. */
    @Checkpointed
    private final Set<Integer> leftAreas = new HashSet<>();

    InactiveUnits(ZoneContext context, ZoneSaver saver, EntityDataCodec codec) {
        this.context = context;
        this.saver = saver;
        this.codec = codec;
    }

    void add(SavedUnit row) {
        rows.put(row.id(), row);
    }

    List<SavedUnit> all() {
        return List.copyOf(rows.values());
    }

    /** Call outside a handler. The rules get no {@code UnitRemoved}, since the unit lives on in the database. */
    @Override
    public void deactivate(Entity unit) {
        context.areaTracker().removed(unit);
        leftAreas.add(unit.id());
        unload(unit);
    }

    /** Takes a unit out of play and fires no event, as closing the zone would. A saved unit keeps its row. */
    void unload(Entity unit) {
        if (unit.isSaved()) {
            add(saver.saveForLastTime(unit));
        }
        context.entities().remove(unit);
        // The rules may still hold the entity, and could otherwise take its items a second time.
        unit.loadItems(Map.of());
    }

    /** Warns if the object's unit holds items or attributes. */
    @Override
    public void objectDeleted(int unitId) {
        SavedUnit row = rows.get(unitId);
        if (row == null) {
            return;
        }
        SavedData data = SavedData.of(row.data());
        Map<String, Integer> items = data.get(SavedData.ITEMS);
        Set<String> attributes = EntityDataCodec.ownValuesIn(data).keySet();
        if (!items.isEmpty() || !attributes.isEmpty()) {
            LOG.warn(
                    "The object of the saved unit {} ({}) has been deleted from the map '{}', or given another kind. The unit stays in the database, out of play, with its items {} and its attributes {}. Put the object back to get it back.",
                    unitId,
                    row.kind(),
                    context.map().name(),
                    items,
                    attributes);
        }
    }

    /**
     * Brings back the units that belong in play.
     *
     * @param replaced the freshly spawned units that they replace, which pass on their unsaved attributes
     * @param orphans the ids of the units whose objects have been deleted
     */
    void activate(Map<Integer, Entity> replaced, Set<Integer> orphans) {
        var unsavedKinds = new TreeSet<String>();
        for (SavedUnit row : all()) {
            if (orphans.contains(row.id())) {
                continue;
            }
            String kind = context.game().currentKindName(row.kind());
            if (!kind.equals(Unit.PLAYER) && context.game().data().kind(kind).saved()) {
                rows.remove(row.id());
                activate(row, kind, replaced.get(row.id()));
            } else {
                unsavedKinds.add(kind);
            }
        }
        if (!unsavedKinds.isEmpty()) {
            LOG.warn(
                    "The map '{}' has {} saved units of the kinds {}, which game.json does not mark as saved. They stay in the database, and out of play. If a kind has a new name, give it under \"renamed\".",
                    context.map().name(),
                    rows.keySet().stream().filter(id -> !orphans.contains(id)).count(),
                    unsavedKinds);
        }
    }

    private void activate(SavedUnit row, String kind, @Nullable Entity replaced) {
        Entity unit = context.entities()
                .addUnit(
                        row.id(),
                        kind,
                        row.name(),
                        context.placement(kind, row.position()),
                        Facing.normalize(row.facing()));
        if (replaced != null) {
            unit.loadValues(
                    context.game().rules().select(replaced.ownValues(), attribute -> !attribute.isSaved()), Map.of());
        }
        codec.read(unit, SavedData.of(row.data()));
        unit.setLastPosition(unit.unit().position());
        if (!leftAreas.remove(row.id())) {
            context.areaTracker().restoreAtPosition(unit);
        }
        saver.restored(unit);
        unit.applyKind();
    }
}
