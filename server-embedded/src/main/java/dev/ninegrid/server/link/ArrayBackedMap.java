package dev.ninegrid.server.link;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Those whom every frame goes through, in order of coming, so that the same history always gives the same bytes. It
 * keeps them in an array, since a walk along a linked map waits for memory at each step.
 */
public final class ArrayBackedMap<K, V> {
    private final Map<K, V> byKey = new LinkedHashMap<>();
    private @Nullable List<V> inOrder;

    public void put(K key, V value) {
        byKey.put(key, value);
        inOrder = null;
    }

    public @Nullable V remove(K key) {
        inOrder = null;
        return byKey.remove(key);
    }

    public @Nullable V get(K key) {
        return byKey.get(key);
    }

    public int size() {
        return byKey.size();
    }

    /** Later changes leave the list as it is. */
    public List<V> all() {
        if (inOrder == null) {
            inOrder = List.copyOf(byKey.values());
        }
        return inOrder;
    }
}
