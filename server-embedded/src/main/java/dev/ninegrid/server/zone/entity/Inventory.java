package dev.ninegrid.server.zone.entity;

import dev.ninegrid.server.zone.history.ValueKey;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The counts of the items that a unit holds, or that a player has put away in their storage. */
public final class Inventory {
    private final Entity owner;
    private final Function<String, ValueKey> historyKeys;
    private final Map<String, Integer> items = new TreeMap<>();

    /** @param historyKeys gives the key under which the change history files an item */
    Inventory(Entity owner, Function<String, ValueKey> historyKeys) {
        this.owner = owner;
        this.historyKeys = historyKeys;
    }

    /** A read-only view. It includes the items that {@code game.json} no longer has, in case they return. */
    public Map<String, Integer> items() {
        return Collections.unmodifiableMap(items);
    }

    /** An unmodifiable copy of the counts of those items that {@code game.json} has. */
    Map<String, Integer> declaredItems() {
        owner.context.requireOwnThread();
        var known = new TreeMap<>(items);
        known.keySet().retainAll(owner.context.game().data().items().keySet());
        return Collections.unmodifiableMap(known);
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    int count(String item) {
        return items.getOrDefault(item, 0);
    }

    /** Replaces the items when loading or migrating. It cannot be rolled back, and tells no client. */
    public void load(Map<String, Integer> loaded) {
        if (!owner.isGone()) {
            owner.context.history().noteAll(owner.unit(), historyKeys, items, loaded);
        }
        items.clear();
        items.putAll(loaded);
        owner.touch();
    }

    public void setCount(String item, int count) {
        Integer before = items.get(item);
        owner.context.history().note(owner.unit(), historyKeys.apply(item), before, count == 0 ? null : count);
        owner.touch();
        owner.context.transaction().onRollback(() -> items.compute(item, (same, now) -> before));
        items.compute(item, (same, now) -> count == 0 ? null : count);
        owner.markUnsaved();
    }
}
