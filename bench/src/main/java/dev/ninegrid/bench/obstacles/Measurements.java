package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.harness.Samples;
import dev.ninegrid.bench.paths.BenchmarkQuery;
import dev.ninegrid.bench.paths.PathAccuracy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one side measured over some {@linkplain Round rounds}. Times are in microseconds. */
final class Measurements {
    private final List<Double> changes = new ArrayList<>();
    private final List<Double> searches = new ArrayList<>();
    private final List<Double> searchesWithChanges = new ArrayList<>();
    private final List<BenchmarkQuery> queries = new ArrayList<>();
    private final List<Double> lengths = new ArrayList<>();

    /**
     * Adds a round.
     *
     * @param searchNanos for all of its queries
     * @param alternatingNanos for all of its queries, with the changes between them
     * @param tiles each path's length, or NaN if it does not reach its goal
     */
    void add(Round round, double[] changeNanos, double searchNanos, double alternatingNanos, double[] tiles) {
        Arrays.stream(changeNanos).forEach(nanos -> changes.add(nanos / 1e3));
        searches.add(searchNanos / 1e3 / round.queries().size());
        searchesWithChanges.add(alternatingNanos / 1e3 / round.queries().size());
        queries.addAll(round.queries());
        Arrays.stream(tiles).forEach(lengths::add);
    }

    double meanChange() {
        return changes.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    double changeAt99() {
        return Samples.percentile(changes.stream().mapToDouble(Double::doubleValue), 99);
    }

    /** The mean of a round's queries, in the median round. */
    double query() {
        return Samples.median(searches, Double::doubleValue);
    }

    double queryWithChanges() {
        return Samples.median(searchesWithChanges, Double::doubleValue);
    }

    int queryCount() {
        return queries.size();
    }

    PathAccuracy accuracy() {
        return PathAccuracy.of(queries, lengths.stream().mapToDouble(Double::doubleValue));
    }
}
