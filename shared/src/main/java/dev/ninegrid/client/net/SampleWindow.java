package dev.ninegrid.client.net;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A sliding window of measurements. It gives percentiles, which unlike a mean are not skewed by one stall. */
public final class SampleWindow {
    private final long[] ring;
    private long count;
    private long @Nullable [] sorted;

    public SampleWindow(int size) {
        ring = new long[size];
    }

    public void add(long sample) {
        ring[(int) (count++ % ring.length)] = sample;
        sorted = null;
    }

    public void clear() {
        count = 0;
        sorted = null;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** There must be a sample. */
    public long percentile(int percent) {
        if (sorted == null) {
            sorted = Arrays.copyOf(ring, (int) Math.min(count, ring.length));
            Arrays.sort(sorted);
        }
        return sorted[(sorted.length - 1) * percent / 100];
    }
}
