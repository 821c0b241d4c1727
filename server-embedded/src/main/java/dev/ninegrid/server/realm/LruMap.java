package dev.ninegrid.server.realm;

import java.util.LinkedHashMap;
import java.util.Map;

/** A bounded map that evicts the least recently used entry, so that clients cannot make it grow without limit. */
final class LruMap<K, V> extends LinkedHashMap<K, V> {
    private static final long serialVersionUID = 1;
    private static final int CAPACITY = 50_000;

    LruMap() {
        super(16, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > CAPACITY;
    }
}
