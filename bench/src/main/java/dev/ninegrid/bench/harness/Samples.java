package dev.ninegrid.bench.harness;

import java.util.Collection;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Statistics of a few measurements. */
public final class Samples {
    private Samples() {}

    public static <T> double median(Collection<T> samples, ToDoubleFunction<T> value) {
        return percentile(samples.stream().mapToDouble(value), 50);
    }

    /** The least value that so many percent of the values do not exceed. */
    public static double percentile(DoubleStream values, int percent) {
        double[] sorted = values.sorted().toArray();
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }
}
