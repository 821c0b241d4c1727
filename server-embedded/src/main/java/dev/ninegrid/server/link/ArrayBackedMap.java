package dev.ninegrid.server.link;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An insertion-ordered map for values that are iterated in every frame. The fixed order makes the same history give the
 * same bytes. Values are cached in an array, because iterating a linked map misses the CPU cache at each step.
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

    /** A snapshot, which later changes do not affect. */
    public List<V> all() {
        if (inOrder == null) {
            inOrder = List.copyOf(byKey.values());
        }
        return inOrder;
    }
}
