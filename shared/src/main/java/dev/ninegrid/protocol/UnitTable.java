package dev.ninegrid.protocol;

import dev.ninegrid.world.Unit;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A read-only map of units by id, held in arrays that are sorted by id. A client copies all its units in every frame.
 * Here that copies one array, where a {@code HashMap} would allocate a node for each unit.
 */
final class UnitTable extends AbstractMap<Integer, Unit> {
    private static final UnitTable EMPTY = new UnitTable(new int[0], new Unit[0]);

    /** Shared by the tables that have the same units in different states. */
    private final int[] ids;

    private final Unit[] units;

    private UnitTable(int[] ids, Unit[] units) {
        this.ids = ids;
        this.units = units;
    }

    static UnitTable of(Map<Integer, Unit> units) {
        return units instanceof UnitTable table ? table : EMPTY.with(units.values());
    }

    /** Returns a table with more units. Of several with the same id, the last is kept. */
    UnitTable with(Collection<Unit> added) {
        if (added.isEmpty()) {
            return this;
        }
        Unit[] all = Arrays.copyOf(units, units.length + added.size());
        int end = units.length;
        for (Unit unit : added) {
            all[end++] = unit;
        }
        Arrays.sort(all, Comparator.comparingInt(Unit::id));
        var replaced = new BitSet();
        for (int index = 1; index < all.length; index++) {
            replaced.set(index - 1, all[index - 1].id() == all[index].id());
        }
        return compact(all, replaced);
    }

    private static UnitTable compact(Unit[] sorted, BitSet dropped) {
        var kept = new Unit[sorted.length - dropped.cardinality()];
        var ids = new int[kept.length];
        for (int from = dropped.nextClearBit(0), to = 0; to < kept.length; from = dropped.nextClearBit(from + 1)) {
            ids[to] = sorted[from].id();
            kept[to++] = sorted[from];
        }
        return new UnitTable(ids, kept);
    }

    Editor edit() {
        return new Editor();
    }

    /** Changes a copy of the table. Ids that it does not hold are ignored, and no change may alter a unit's id. */
    final class Editor {
        private final Unit[] copy = units.clone();
        private final BitSet removed = new BitSet(0);

        void replace(int id, UnaryOperator<Unit> change) {
            int index = Arrays.binarySearch(ids, id);
            if (index >= 0) {
                copy[index] = change.apply(copy[index]);
            }
        }

        void replaceAll(UnaryOperator<Unit> change) {
            for (int index = 0; index < copy.length; index++) {
                copy[index] = change.apply(copy[index]);
            }
        }

        void remove(int id) {
            int index = Arrays.binarySearch(ids, id);
            if (index >= 0) {
                removed.set(index);
            }
        }

        void removeIf(Predicate<Unit> unwanted) {
            for (int index = 0; index < copy.length; index++) {
                if (unwanted.test(copy[index])) {
                    removed.set(index);
                }
            }
        }

        /** The editor must not be used afterwards. */
        UnitTable finish() {
            return removed.isEmpty() ? new UnitTable(ids, copy) : compact(copy, removed);
        }
    }

    @Override
    public int size() {
        return units.length;
    }

    @Override
    public @Nullable Unit get(@Nullable Object key) {
        int index = key instanceof Integer id ? Arrays.binarySearch(ids, id) : -1;
        return index < 0 ? null : units[index];
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public List<Unit> values() {
        return Collections.unmodifiableList(Arrays.asList(units));
    }

    @Override
    public Set<Map.Entry<Integer, Unit>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return units.length;
            }

            @Override
            public Iterator<Map.Entry<Integer, Unit>> iterator() {
                return Arrays.stream(units)
                        .map(unit -> Map.entry(unit.id(), unit))
                        .iterator();
            }
        };
    }
}
