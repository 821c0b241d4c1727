package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.zone.history.ValueKey;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The items that a player has put away. They are saved in the player's own row, and go along to other zones. */
public final class PlayerStorage {
    private final PlayerEntity owner;
    private final Map<String, Integer> items = new TreeMap<>();

    PlayerStorage(PlayerEntity owner) {
        this.owner = owner;
    }

    /** A read-only view. It includes the items that {@code game.json} no longer has, in case they return. */
    public Map<String, Integer> items() {
        return Collections.unmodifiableMap(items);
    }

    /** Replaces the items when loading or migrating. It cannot be rolled back. */
    public void load(Map<String, Integer> loaded) {
        owner.context.history().noteAll(owner.unit(), ValueKey::storedItem, items, loaded);
        items.clear();
        items.putAll(loaded);
        owner.touch();
    }

    public void setCount(String item, int count) {
        Integer before = items.get(item);
        owner.context.history().note(owner.unit(), ValueKey.storedItem(item), before, count == 0 ? null : count);
        owner.touch();
        owner.context.transaction().onRollback(() -> items.compute(item, (same, now) -> before));
        items.compute(item, (same, now) -> count == 0 ? null : count);
        owner.markUnsaved();
    }
}
