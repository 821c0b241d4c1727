package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.paths.BenchmarkQuery;
import dev.ninegrid.world.Bounds;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The work that both sides do, on a map without boxes:
 *
 * <ol>
 *   <li>Add the boxes one by one.
 *   <li>Answer each query once, so that any work which a change has put off is paid for here.
 *   <li>Answer each query again, but first remove one of the boxes and add it back.
 *   <li>Remove the boxes one by one.
 * </ol>
 */
record Round(List<Bounds> boxes, List<BenchmarkQuery> queries) {

    /** A shorter round, with every so many of the boxes and queries. */
    Round sample(int stride) {
        return new Round(sample(boxes, stride), sample(queries, stride));
    }

    private static <T> List<T> sample(List<T> all, int stride) {
        return IntStream.iterate(0, i -> i < all.size(), i -> i + stride)
                .mapToObj(all::get)
                .toList();
    }

    Round withoutQueries() {
        return new Round(boxes, List.of());
    }
}
