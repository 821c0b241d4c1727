package dev.ninegrid.nav.bake;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Splits rings where they cross, by snap rounding. The unit square around each crossing and each vertex is a "hot
 * pixel", and each edge is routed through the centres of the hot pixels that it meets. This creates no new crossings.
 *
 * <p>JTS has such a noder, but it takes longer than all the rest of baking and cannot be stopped at a limit.
 */
final class SnapRounding {
    private static final int MAX_PIECES = 4_000_000;
    private static final int MAX_CROSSINGS = 2_000_000;

    /** Bounds the time spent on edges that lie on top of each other without crossing. */
    private static final long MAX_NEAR_PAIRS = 200_000_000;

    private SnapRounding() {}

    /** Returns the start and the end of each piece, alternating. No two pieces cross. */
    static LongList segments(List<long[]> rings) {
        requireAtMost(rings.stream().mapToLong(ring -> ring.length).sum(), MAX_PIECES, "edges");
        SegmentTree edges = SegmentTree.inAnyOrder(rings);
        LongList hot = crossings(edges);
        var ends = new LongList();
        if (hot.size() > 0) {
            for (int edge = 0; edge < edges.count(); edge++) {
                hot.add(edges.start(edge));
            }
        }
        SegmentTree hotPixels = SegmentTree.ofPoints(hot.sortedDistinct());
        var near = new IntList();
        for (int edge = 0; edge < edges.count(); edge++) {
            hotPixels.findAlong(edges.start(edge), edges.end(edge), 0, near);
            addPieces(edges.start(edge), edges.end(edge), hotPixels, near, ends);
            requireAtMost(ends.size() / 2, MAX_PIECES, "edges");
        }
        return ends;
    }

    private static LongList crossings(SegmentTree edges) {
        var crossings = new LongList();
        var near = new IntList();
        long pairs = 0;
        for (int edge = 0; edge < edges.count(); edge++) {
            long a = edges.start(edge);
            long b = edges.end(edge);
            edges.findAlong(a, b, edge + 1, near);
            for (int i = 0; i < near.size(); i++) {
                long c = edges.start(near.get(i));
                long d = edges.end(near.get(i));
                if (PlaneMath.separates(a, b, c, d) && PlaneMath.separates(c, d, a, b)) {
                    long before = PlaneMath.turn(c, d, a);
                    long whole = before - PlaneMath.turn(c, d, b);
                    crossings.add(PlaneMath.point(
                            x(a) + roundedShare(x(b) - x(a), before, whole),
                            y(a) + roundedShare(y(b) - y(a), before, whole)));
                }
            }
            pairs += near.size();
            requireAtMost(crossings.size(), MAX_CROSSINGS, "crossings");
            requireAtMost(pairs, MAX_NEAR_PAIRS, "pairs of overlapping edges");
        }
        return crossings;
    }

    /** Exactly length * part / whole, with halves rounded up, as the hot pixels' borders require. */
    private static int roundedShare(int length, long part, long whole) {
        double estimate = length * ((double) part / whole);
        if (Math.abs(estimate - Math.rint(estimate)) < 0.499) {
            return (int) Math.rint(estimate);
        }
        return BigDecimal.valueOf(length)
                .multiply(BigDecimal.valueOf(part))
                .divide(BigDecimal.valueOf(whole), 0, length > 0 ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN)
                .intValue();
    }

    private static void addPieces(long from, long to, SegmentTree hotPixels, IntList near, LongList ends) {
        ends.add(from);
        if (near.size() > 2) {
            var met = new LongList();
            for (int i = 0; i < near.size(); i++) {
                long centre = hotPixels.start(near.get(i));
                if (centre != from && centre != to && meets(from, to, centre)) {
                    long stepsAlong = (long) Math.abs(x(centre) - x(from)) + Math.abs(y(centre) - y(from));
                    met.add(stepsAlong << 32 | near.get(i));
                }
            }
            for (long key : met.sorted()) {
                ends.add(hotPixels.start((int) key));
                ends.add(hotPixels.start((int) key));
            }
        }
        ends.add(to);
    }

    /**
     * Whether the edge meets the hot pixel, whose centre must be within the edge's bounding box. Of a pixel's corners,
     * only the one with the least coordinates belongs to it.
     */
    private static boolean meets(long from, long to, long centre) {
        int dx = x(to) - x(from);
        int dy = y(to) - y(from);
        long twiceSide = 2 * PlaneMath.turn(from, to, centre);
        return Math.abs(twiceSide) < Math.abs(dx) + Math.abs(dy) || twiceSide == dx - dy;
    }

    private static void requireAtMost(long count, long limit, String what) {
        if (count > limit) {
            throw new IllegalArgumentException(
                    ("The walls are too intricate: grown by the unit's radius, they have more"
                                    + " than %d million %s. Simplify them, remove those that overlap, or split the map.")
                            .formatted(limit / 1_000_000, what));
        }
    }
}
