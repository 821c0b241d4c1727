package dev.ninegrid.server.zone.state;

import dev.ninegrid.move.MovementState;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Unit;
import java.util.Collection;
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
 * A zone's saved units that are not in play: all of them while it starts, and then those whose kinds the game does not save, or
 * whose objects have been deleted from the map. Their rows stay, and a reload may bring them back.
 */
public final class InactiveUnits {
    private static final Logger LOG = LoggerFactory.getLogger(InactiveUnits.class);

    private final ZoneContext context;
    private final Map<Integer, SavedUnit> rows = new TreeMap<>();

    /** The ids of those that the rules have seen leave their areas, and so must see enter them again. */
    private final Set<Integer> leftAreas = new HashSet<>();

    public InactiveUnits(ZoneContext context) {
        this.context = context;
    }

    void add(SavedUnit row) {
        rows.put(row.id(), row);
    }

    Collection<SavedUnit> all() {
        return rows.values();
    }

    /** Call outside a handler. The rules hear of no removal, since the unit lives on in the database. */
    public void takeOutOfPlay(Entity entity) {
        add(context.saver.saveForLastTime(entity));
        // The rules may still hold the unit, and could take them a second time.
        entity.items.clear();
        context.areaTracker.removed(entity);
        leftAreas.add(entity.id());
        context.entities.remove(entity);
    }

    /** Says what a unit holds, if anything, whose object has just been found deleted. */
    public void warnOfDeletion(int id) {
        SavedUnit row = rows.get(id);
        SavedData data = SavedData.of(row == null ? Map.of() : row.data());
        Map<String, Integer> items = data.get(SavedData.ITEMS);
        Set<String> attributes = EntityDataCodec.ownValuesIn(data).keySet();
        if (row != null && !(items.isEmpty() && attributes.isEmpty())) {
            LOG.warn(
                    "The object of the saved unit {} ({}) has been deleted from the map '{}', or given another kind. The unit stays in the database, out of play, with its items {} and its attributes {}. Put the object back to get it back.",
                    id,
                    row.kind(),
                    context.map(),
                    items,
                    attributes);
        }
    }

    /**
     * Brings back those that belong in play.
     *
     * @param replaced the units whose places they take, which pass on their unsaved attributes
     */
    public void restore(Map<Integer, Entity> replaced) {
        Set<Integer> deleted = context.spawner.deletedUnits();
        var unsavedKinds = new TreeSet<String>();
        for (SavedUnit row : List.copyOf(rows.values())) {
            String kind = context.gameVersion().currentKindName(row.kind());
            if (deleted.contains(row.id())) {
                continue;
            }
            if (!kind.equals(Unit.PLAYER)
                    && context.gameVersion().data().kind(kind).saved()) {
                rows.remove(row.id());
                restore(row, kind, replaced.get(row.id()));
            } else {
                unsavedKinds.add(kind);
            }
        }
        if (!unsavedKinds.isEmpty()) {
            LOG.warn(
                    "The map '{}' has {} saved units of the kinds {}, which game.json does not mark as saved. They stay in the database, and out of play. If a kind has a new name, give it under \"renamed\".",
                    context.map(),
                    rows.keySet().stream().filter(id -> !deleted.contains(id)).count(),
                    unsavedKinds);
        }
    }

    private void restore(SavedUnit saved, String kind, @Nullable Entity replaced) {
        Entity entity = context.entities.add(
                entry -> new Entity(context, entry, new MovementAgent(MovementState.FULL_STAMINA, 0)),
                saved.id(),
                kind,
                saved.name(),
                context.zoneMap().nearestWalkable(saved.position()),
                Facing.normalize(saved.facing()));
        if (replaced != null) {
            entity.values.putAll(
                    context.gameVersion().rules().select(replaced.values, attribute -> !attribute.isSaved()));
        }
        context.codec.read(entity, SavedData.of(saved.data()));
        context.settle(entity);
        if (leftAreas.remove(saved.id())) {
            context.areaTracker.reappeared(entity);
        }
        context.saver.loaded(entity);
        entity.applyKind();
    }
}
