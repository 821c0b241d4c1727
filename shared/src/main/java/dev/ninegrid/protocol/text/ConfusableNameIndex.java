package dev.ninegrid.protocol.text;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds values by any name that {@linkplain ConfusableNames looks like} theirs. Only one thread may use it. */
public final class ConfusableNameIndex<V> {
    private final Map<String, Set<V>> bySkeleton = new HashMap<>();
    private final Map<V, Set<String>> skeletons = new HashMap<>();

    public void add(String name, V value) {
        remove(value);
        Set<String> own = ConfusableNames.skeletons(name);
        skeletons.put(value, own);
        own.forEach(skeleton -> bySkeleton
                .computeIfAbsent(skeleton, none -> new LinkedHashSet<>())
                .add(value));
    }

    /** Does nothing if the value was never added. */
    public void remove(V value) {
        for (String skeleton : Objects.requireNonNullElse(skeletons.remove(value), Set.<String>of())) {
            bySkeleton.computeIfPresent(
                    skeleton, (same, values) -> values.remove(value) && values.isEmpty() ? null : values);
        }
    }

    public List<V> find(String name) {
        return skeletons.isEmpty()
                ? List.of()
                : ConfusableNames.skeletons(name).stream()
                        .sorted()
                        .flatMap(skeleton -> bySkeleton.getOrDefault(skeleton, Set.of()).stream())
                        .distinct()
                        .toList();
    }
}
