package dev.ninegrid.simulation.audit;

import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import java.util.Map;
import java.util.TreeMap;

/**
 * The items in the saved state of a world.
 *
 * @param players what each player holds and stores together, by the key of their name
 * @param units the items of each saved unit, by its zone's id in the database and then by its own
 */
public record SavedItems(
        Map<String, Map<String, Integer>> players, Map<Long, Map<Integer, Map<String, Integer>>> units) {
    /** Both maps are empty and can be changed. */
    public static SavedItems none() {
        return new SavedItems(new TreeMap<>(), new TreeMap<>());
    }

    static Map<String, Integer> of(Entity entity) {
        var items = new TreeMap<>(entity.heldItems());
        if (entity instanceof PlayerEntity player) {
            player.storage().items().forEach((item, count) -> items.merge(item, count, Integer::sum));
        }
        return items;
    }
}
