package dev.ninegrid.nav.bake;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Sums the edges of rings, so that edges that run in opposite directions cancel. This reduces a field of tiles to its
 * outline by sorting alone, and every point keeps its winding number.
 */
final class EdgeCanceller {
    private static final int BITS = 28;
    private static final int OFFSET = 1 << (BITS - 1);

    private record SlantedEdge(long low, long high, int sign) {}

    private final LongList horizontal = new LongList();
    private final LongList vertical = new LongList();
    private final List<SlantedEdge> slanted = new ArrayList<>();

    void add(long from, long to) {
        if (y(from) == y(to)) {
            addAxisAligned(horizontal, y(from), x(from), x(to));
        } else if (x(from) == x(to)) {
            addAxisAligned(vertical, x(from), y(from), y(to));
        } else {
            slanted.add(new SlantedEdge(Math.min(from, to), Math.max(from, to), from < to ? 1 : -1));
        }
    }

    /** An event packs the line's coordinate, a position along the line, and a bit that is set for an edge's start. */
    private static void addAxisAligned(LongList events, int line, int from, int to) {
        long onLine = (long) (line + OFFSET) << BITS;
        events.add((onLine | (from + OFFSET)) << 1 | 1);
        events.add((onLine | (to + OFFSET)) << 1);
    }

    /** Returns the remaining edges, joined into rings again. */
    List<long[]> rings() {
        var ends = new LongList();
        sumAxisAligned(horizontal, true, ends);
        sumAxisAligned(vertical, false, ends);
        sumSlanted(ends);
        return join(ends);
    }

    private static void sumAxisAligned(LongList events, boolean isHorizontal, LongList ends) {
        long[] sorted = events.sorted();
        int running = 0;
        long start = 0;
        int i = 0;
        while (i < sorted.length) {
            long position = sorted[i] >> 1;
            int change = 0;
            while (i < sorted.length && sorted[i] >> 1 == position) {
                change += (sorted[i++] & 1) == 1 ? 1 : -1;
            }
            if (change != 0) {
                int line = (int) (position >> BITS) - OFFSET;
                int along = (int) (position & ((1 << BITS) - 1)) - OFFSET;
                long point = isHorizontal ? PlaneMath.point(along, line) : PlaneMath.point(line, along);
                emit(start, point, running, ends);
                running += change;
                start = point;
            }
        }
    }

    private void sumSlanted(LongList ends) {
        slanted.sort(Comparator.comparingLong(SlantedEdge::low).thenComparingLong(SlantedEdge::high));
        int i = 0;
        while (i < slanted.size()) {
            SlantedEdge edge = slanted.get(i);
            int sum = 0;
            while (i < slanted.size() && slanted.get(i).low == edge.low && slanted.get(i).high == edge.high) {
                sum += slanted.get(i++).sign;
            }
            emit(edge.low, edge.high, sum, ends);
        }
    }

    private static void emit(long low, long high, int times, LongList ends) {
        for (int i = 0; i < Math.abs(times); i++) {
            ends.add(times > 0 ? low : high);
            ends.add(times > 0 ? high : low);
        }
    }

    /** As many edges leave each point as arrive at it, so following unused edges always leads back to the start. */
    private static List<long[]> join(LongList ends) {
        long[] points = ends.sortedDistinct();
        int[] unused = new int[points.length];
        Arrays.fill(unused, -1);
        int[] nextUnused = new int[ends.size() / 2];
        for (int edge = 0; edge < nextUnused.length; edge++) {
            int from = Arrays.binarySearch(points, ends.get(2 * edge));
            nextUnused[edge] = unused[from];
            unused[from] = edge;
        }
        var rings = new ArrayList<long[]>();
        var ring = new LongList();
        for (int origin = 0; origin < points.length; origin++) {
            while (unused[origin] >= 0) {
                ring.clear();
                int at = origin;
                do {
                    int edge = unused[at];
                    unused[at] = nextUnused[edge];
                    ring.add(points[at]);
                    at = Arrays.binarySearch(points, ends.get(2 * edge + 1));
                } while (at != origin);
                rings.add(withoutStraightPoints(ring));
            }
        }
        return rings;
    }

    private static long[] withoutStraightPoints(LongList ring) {
        var kept = new LongList();
        for (int i = 0; i < ring.size(); i++) {
            long before = i == 0 ? ring.last() : ring.get(i - 1);
            long point = ring.get(i);
            long after = ring.get((i + 1) % ring.size());
            if (PlaneMath.turn(before, point, after) != 0 || (before < point) != (point < after)) {
                kept.add(point);
            }
        }
        return kept.toArray();
    }
}
