package dev.ninegrid.nav.geometry;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A spatial index of line segments: a binary tree of bounding boxes, over an order that keeps nearby segments together.
 */
public final class SegmentTree {
    private static final int LEAF_SIZE = 8;

    private final long[] starts;
    private final long[] ends;

    /** West, north, east and south of each node. The root is node 1, and n has the children 2n and 2n + 1. */
    private final int[] boxes;

    private SegmentTree(long[] starts, long[] ends) {
        this.starts = starts;
        this.ends = ends;
        boxes = new int[16 * (starts.length / LEAF_SIZE + 1)];
        measure(1, 0, starts.length);
    }

    /** Indexes the rings' edges, numbered ring by ring. Queries are fast if consecutive rings are close together. */
    public static SegmentTree inOrder(List<long[]> rings) {
        return new SegmentTree(points(rings, 0), points(rings, 1));
    }

    public static SegmentTree inAnyOrder(List<long[]> rings) {
        return sorted(points(rings, 0), points(rings, 1));
    }

    /** Indexes points as segments of zero length. */
    public static SegmentTree ofPoints(long[] points) {
        return sorted(points, points);
    }

    /** Indexes boxes by their diagonals, in the given order. {@link #findAlong} lists every box that its line touches. */
    public static SegmentTree ofBoxes(long[] leastCorners, long[] greatestCorners) {
        return new SegmentTree(leastCorners, greatestCorners);
    }

    private static long[] points(List<long[]> rings, int ahead) {
        var points = new LongList();
        for (long[] ring : rings) {
            for (int i = 0; i < ring.length; i++) {
                points.add(ring[(i + ahead) % ring.length]);
            }
        }
        return points.toArray();
    }

    private static SegmentTree sorted(long[] starts, long[] ends) {
        int[] curveIndexes = HilbertOrder.indexes(starts);
        long[] keys = new long[starts.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (long) curveIndexes[i] << 32 | i;
        }
        Arrays.sort(keys);
        long[] sortedStarts = new long[keys.length];
        long[] sortedEnds = new long[keys.length];
        for (int i = 0; i < keys.length; i++) {
            sortedStarts[i] = starts[(int) keys[i]];
            sortedEnds[i] = ends[(int) keys[i]];
        }
        return new SegmentTree(sortedStarts, sortedEnds);
    }

    private void measure(int node, int from, int to) {
        int box = 4 * node;
        boxes[box] = Integer.MAX_VALUE;
        boxes[box + 1] = Integer.MAX_VALUE;
        boxes[box + 2] = Integer.MIN_VALUE;
        boxes[box + 3] = Integer.MIN_VALUE;
        if (to - from <= LEAF_SIZE) {
            for (int i = from; i < to; i++) {
                include(box, x(starts[i]), y(starts[i]));
                include(box, x(ends[i]), y(ends[i]));
            }
            return;
        }
        int middle = (from + to) >>> 1;
        measure(2 * node, from, middle);
        measure(2 * node + 1, middle, to);
        for (int i = 2 * box; i < 2 * box + 8; i += 2) {
            include(box, boxes[i], boxes[i + 1]);
        }
    }

    private void include(int box, int x, int y) {
        boxes[box] = Math.min(boxes[box], x);
        boxes[box + 1] = Math.min(boxes[box + 1], y);
        boxes[box + 2] = Math.max(boxes[box + 2], x);
        boxes[box + 3] = Math.max(boxes[box + 3], y);
    }

    public int count() {
        return starts.length;
    }

    public long start(int segment) {
        return starts[segment];
    }

    public long end(int segment) {
        return ends[segment];
    }

    public double distance(int segment, long point) {
        return PlaneMath.distanceToSegment(point, starts[segment], ends[segment]);
    }

    /** Returns the segment nearest to the point among those in the range [first, limit), which must not be empty. */
    public int nearest(long point, int first, int limit) {
        return nearest(point, first, limit, 1, 0, count(), first);
    }

    private int nearest(long point, int first, int limit, int node, int from, int to, int bestSoFar) {
        int best = bestSoFar;
        double least = distance(best, point);
        if (to <= first || from >= limit || distanceToBox(node, point) >= least) {
            return best;
        }
        if (to - from <= LEAF_SIZE) {
            for (int i = Math.max(from, first); i < Math.min(to, limit); i++) {
                double distance = distance(i, point);
                if (distance < least) {
                    least = distance;
                    best = i;
                }
            }
            return best;
        }
        int middle = (from + to) >>> 1;
        if (distanceToBox(2 * node, point) <= distanceToBox(2 * node + 1, point)) {
            best = nearest(point, first, limit, 2 * node, from, middle, best);
            return nearest(point, first, limit, 2 * node + 1, middle, to, best);
        }
        best = nearest(point, first, limit, 2 * node + 1, middle, to, best);
        return nearest(point, first, limit, 2 * node, from, middle, best);
    }

    public void forEachWithin(long point, double reach, IntConsumer visitor) {
        forEachWithin(point, reach, visitor, 1, 0, count());
    }

    private void forEachWithin(long point, double reach, IntConsumer visitor, int node, int from, int to) {
        if (distanceToBox(node, point) > reach) {
            return;
        }
        if (to - from <= LEAF_SIZE) {
            for (int i = from; i < to; i++) {
                if (distance(i, point) <= reach) {
                    visitor.accept(i);
                }
            }
            return;
        }
        int middle = (from + to) >>> 1;
        forEachWithin(point, reach, visitor, 2 * node, from, middle);
        forEachWithin(point, reach, visitor, 2 * node + 1, middle, to);
    }

    /**
     * Lists the segments numbered {@code first} or higher whose bounding boxes touch that of the line from a to b.
     * Segments more than one unit away from the line may be left out.
     */
    public void findAlong(long a, long b, int first, IntList found) {
        found.clear();
        findAlong(a, b, first, found, 1, 0, count());
    }

    private void findAlong(long a, long b, int first, IntList found, int node, int from, int to) {
        if (to <= first || !isAlong(a, b, 4 * node)) {
            return;
        }
        if (to - from <= LEAF_SIZE) {
            for (int i = Math.max(from, first); i < to; i++) {
                if (overlap(x(a), x(b), x(starts[i]), x(ends[i])) && overlap(y(a), y(b), y(starts[i]), y(ends[i]))) {
                    found.add(i);
                }
            }
            return;
        }
        int middle = (from + to) >>> 1;
        findAlong(a, b, first, found, 2 * node, from, middle);
        findAlong(a, b, first, found, 2 * node + 1, middle, to);
    }

    private boolean isAlong(long a, long b, int box) {
        int west = boxes[box];
        int north = boxes[box + 1];
        int east = boxes[box + 2];
        int south = boxes[box + 3];
        if (!overlap(x(a), x(b), west, east) || !overlap(y(a), y(b), north, south)) {
            return false;
        }
        int dx = x(b) - x(a);
        int dy = y(b) - y(a);
        long twiceSide = PlaneMath.cross(dx, dy, west + east - 2 * x(a), north + south - 2 * y(a));
        return Math.abs(twiceSide) <= PlaneMath.dot(Math.abs(dx), Math.abs(dy), south - north + 2, east - west + 2);
    }

    private static boolean overlap(int a, int b, int c, int d) {
        return Math.min(a, b) <= Math.max(c, d) && Math.min(c, d) <= Math.max(a, b);
    }

    /** Whether the line from a to b passes from one side of some segment to the other. */
    public boolean cross(long a, long b) {
        var near = new IntList();
        findAlong(a, b, 0, near);
        for (int i = 0; i < near.size(); i++) {
            long start = starts[near.get(i)];
            long end = ends[near.get(i)];
            if (PlaneMath.separates(start, end, a, b)
                    && Long.signum(PlaneMath.turn(a, b, start)) * Long.signum(PlaneMath.turn(a, b, end)) <= 0) {
                return true;
            }
        }
        return false;
    }

    private double distanceToBox(int node, long point) {
        int box = 4 * node;
        return PlaneMath.length(
                Math.max(0, Math.max((double) boxes[box] - x(point), (double) x(point) - boxes[box + 2])),
                Math.max(0, Math.max((double) boxes[box + 1] - y(point), (double) y(point) - boxes[box + 3])));
    }
}
