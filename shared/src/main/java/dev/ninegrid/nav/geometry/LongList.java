package dev.ninegrid.nav.geometry;

import java.util.Arrays;

/** A growing list of longs, without boxing. */
public final class LongList {
    private long[] values = new long[16];
    private int size;

    public void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    public long get(int index) {
        return values[index];
    }

    public long last() {
        return values[size - 1];
    }

    public long removeLast() {
        return values[--size];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public void reverse() {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            long value = values[low];
            values[low] = values[high];
            values[high] = value;
        }
    }

    public long[] toArray() {
        return Arrays.copyOf(values, size);
    }

    public long[] sorted() {
        long[] copy = toArray();
        Arrays.sort(copy);
        return copy;
    }

    public long[] sortedDistinct() {
        long[] all = sorted();
        int kept = 0;
        for (long value : all) {
            if (kept == 0 || all[kept - 1] != value) {
                all[kept++] = value;
            }
        }
        return Arrays.copyOf(all, kept);
    }
}
