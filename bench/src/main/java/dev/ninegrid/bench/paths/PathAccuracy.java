package dev.ninegrid.bench.paths;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;

/**
 * How a finder's lengths compare with the true ones.
 *
 * @param missed the queries whose goal it did not reach
 * @param worstTiles the largest difference either way, among the others
 * @param percentOver by how much each is too long; negative where a path cuts through a wall
 */
public record PathAccuracy(int missed, double worstTiles, DoubleSummaryStatistics percentOver) {

    /** Takes a length for each query: in tiles, or NaN for a goal that is not reached. */
    public static PathAccuracy of(List<BenchmarkQuery> queries, DoubleStream lengths) {
        PrimitiveIterator.OfDouble length = lengths.iterator();
        int missed = 0;
        double worstTiles = 0;
        var percentOver = new DoubleSummaryStatistics();
        for (BenchmarkQuery query : queries) {
            double excess = length.nextDouble() - query.tiles();
            if (Double.isNaN(excess)) {
                missed++;
            } else if (query.tiles() > 0) {
                worstTiles = Math.max(worstTiles, Math.abs(excess));
                percentOver.accept(100 * excess / query.tiles());
            }
        }
        return new PathAccuracy(missed, worstTiles, percentOver);
    }
}
