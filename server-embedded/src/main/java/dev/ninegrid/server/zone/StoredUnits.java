package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.SavedUnit;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Unit;
import java.util.Collection;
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
final class StoredUnits {
    private static final Logger LOG = LoggerFactory.getLogger(StoredUnits.class);

    private final Scene scene;
    private final Map<Integer, SavedUnit> rows = new TreeMap<>();

    StoredUnits(Scene scene) {
        this.scene = scene;
    }

    void add(SavedUnit row) {
        rows.put(row.id(), row);
    }

    Collection<SavedUnit> all() {
        return rows.values();
    }

    /** Call outside a handler. The rules hear of no removal, since the unit lives on in the database. */
    void takeOutOfPlay(Actor actor) {
        add(scene.saver.saveForLastTime(actor));
        // The rules may still hold the unit, and could take them a second time.
        actor.items.clear();
        scene.areaTracker.removed(actor);
        scene.cast.remove(actor);
    }

    /** Says what a unit holds, if anything, whose object has just been found deleted. */
    void warnOfDeletion(int id) {
        SavedUnit row = rows.get(id);
        SavedData data = SavedData.of(row == null ? Map.of() : row.data());
        Map<String, Integer> items = data.get(SavedData.ITEMS);
        Set<String> attributes = SavedDataCodec.ownValuesIn(data).keySet();
        if (row != null && !(items.isEmpty() && attributes.isEmpty())) {
            LOG.warn(
                    "The object of the saved unit {} ({}) has been deleted from the map '{}', or given another kind. The unit stays in the database, out of play, with its items {} and its attributes {}. Put the object back to get it back.",
                    id,
                    row.kind(),
                    scene.map(),
                    items,
                    attributes);
        }
    }

    /**
     * Brings back those that belong in play.
     *
     * @param replaced the units whose places they take, which pass on their unsaved attributes
     */
    void restore(Map<Integer, Actor> replaced) {
        Set<Integer> deleted = scene.mapUnits.deletedUnits();
        var unsavedKinds = new TreeSet<String>();
        for (SavedUnit row : List.copyOf(rows.values())) {
            String kind = scene.edition().presentNameOf(row.kind());
            if (deleted.contains(row.id())) {
                continue;
            }
            if (!kind.equals(Unit.PLAYER) && scene.edition().data().kind(kind).saved()) {
                rows.remove(row.id());
                restore(row, kind, replaced.get(row.id()));
            } else {
                unsavedKinds.add(kind);
            }
        }
        if (!unsavedKinds.isEmpty()) {
            LOG.warn(
                    "The map '{}' has {} saved units of the kinds {}, which game.json does not mark as saved. They stay in the database, and out of play. If a kind has a new name, give it under \"renamed\".",
                    scene.map(),
                    rows.keySet().stream().filter(id -> !deleted.contains(id)).count(),
                    unsavedKinds);
        }
    }

    private void restore(SavedUnit saved, String kind, @Nullable Actor replaced) {
        Actor actor = scene.cast.add(
                body -> new Actor(scene, body, new Walker(Drive.FULL_STAMINA, 0)),
                saved.id(),
                kind,
                saved.name(),
                scene.terrain().nearestWalkable(saved.position()),
                Facing.normal(saved.facing()));
        if (replaced != null) {
            actor.values.putAll(scene.edition().rules().select(replaced.values, attribute -> !attribute.isSaved()));
        }
        scene.codec.read(actor, SavedData.of(saved.data()));
        // It has not just come into the areas that it stands in.
        scene.settle(actor);
        scene.saver.loaded(actor);
        actor.applyKind();
    }
}
