package dev.ninegrid.server.zone.history;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The recent changes of one unit, or of the zone's own attributes. Each value has its own list, so that one which
 * changes in every frame does not push out one which changed an hour ago.
 */
public final class HolderHistory {
    static final int CHANGES_PER_VALUE = 20;
    static final int MAX_CHANGES = 400;

    private static final Comparator<ValueChange> NEWEST_FIRST =
            Comparator.comparingLong(ValueChange::order).reversed();

    /** The longest list, and among equals the one whose first change is oldest. */
    private static final Comparator<ArrayDeque<ValueChange>> MOST_DISPENSABLE =
            Comparator.<ArrayDeque<ValueChange>>comparingInt(ArrayDeque::size)
                    .thenComparing(ArrayDeque::getFirst, NEWEST_FIRST);

    private final Map<ValueKey, ArrayDeque<ValueChange>> byValue = new HashMap<>(4);
    private int size;

    HolderHistory() {}

    int size() {
        return size;
    }

    void add(ValueChange change) {
        ArrayDeque<ValueChange> changes = byValue.computeIfAbsent(change.key(), first -> new ArrayDeque<>(2));
        changes.add(change);
        size++;
        if (changes.size() > CHANGES_PER_VALUE) {
            dropOldest(changes);
        } else if (size > MAX_CHANGES) {
            dropOldest(Collections.max(byValue.values(), MOST_DISPENSABLE));
        }
    }

    private void dropOldest(ArrayDeque<ValueChange> changes) {
        ValueChange dropped = changes.remove();
        size--;
        if (changes.isEmpty()) {
            byValue.remove(dropped.key());
        }
    }

    /** The changes of all values, newest first. */
    public List<ValueChange> all() {
        return byValue.values().stream()
                .flatMap(ArrayDeque::stream)
                .sorted(NEWEST_FIRST)
                .toList();
    }

    public Optional<ValueChange> latest(ValueKey key) {
        return Optional.ofNullable(byValue.get(key)).map(changes -> Objects.requireNonNull(changes.peekLast()));
    }
}
