package dev.ninegrid.nav.geometry;

import java.util.Arrays;

/** A priority queue of ints, least key first, which allocates only to grow. */
public final class MinHeap {
    private double[] keys = new double[64];
    private int[] values = new int[64];
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
    }

    public double leastKey() {
        return keys[0];
    }

    public void add(double key, int value) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        int at = size++;
        while (at > 0 && keys[(at - 1) >> 1] > key) {
            int parent = (at - 1) >> 1;
            keys[at] = keys[parent];
            values[at] = values[parent];
            at = parent;
        }
        keys[at] = key;
        values[at] = value;
    }

    public int removeLeast() {
        int least = values[0];
        double key = keys[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (keys[child + 1] < keys[child]) {
                child++;
            }
            if (keys[child] >= key) {
                break;
            }
            keys[at] = keys[child];
            values[at] = values[child];
            at = child;
        }
        keys[at] = key;
        values[at] = values[size];
        return least;
    }
}
