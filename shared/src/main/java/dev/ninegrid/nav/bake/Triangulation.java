package dev.ninegrid.nav.bake;

import dev.ninegrid.nav.geometry.HilbertOrder;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A constrained Delaunay triangulation of segments that do not cross, inside a rectangular frame around them. Triangle
 * t has the half-edges 3t, 3t + 1 and 3t + 2, anticlockwise.
 *
 * <p>Orientation tests use exact integer arithmetic, and the number of constraints is not limited, since a forest alone
 * can have tens of thousands.
 */
final class Triangulation {
    private static final int INDEX_BITS = 24;

    private final long[] points;
    private final int[] xs;
    private final int[] ys;
    private final int[] origins;
    private final int[] twins;
    private final int[] edgeFrom;
    private final boolean[] fixed;

    /** For each half-edge, the winding number on its own side minus that on its twin's side. */
    private final int[] windingSteps;

    private final IntList edgesToCheck = new IntList();
    private final SplittableRandom random = new SplittableRandom(0);
    private int edgeCount;

    /** @param ends the start and the end of each segment, alternating */
    Triangulation(LongList ends) {
        points = ends.sortedDistinct();
        int count = points.length;
        xs = new int[count + 4];
        ys = new int[count + 4];
        for (int i = 0; i < count; i++) {
            xs[i] = PlaneMath.x(points[i]);
            ys[i] = PlaneMath.y(points[i]);
        }
        origins = new int[6 * count + 6];
        twins = new int[origins.length];
        windingSteps = new int[origins.length];
        fixed = new boolean[origins.length];
        edgeFrom = new int[count + 4];
        addFrame(count);
        int near = count;
        for (long key : insertionOrder(count)) {
            int vertex = (int) (key & ((1 << INDEX_BITS) - 1));
            insert(vertex, edgeFrom[near]);
            near = vertex;
        }
        for (int i = 0; i < ends.size(); i += 2) {
            int from = Arrays.binarySearch(points, ends.get(i));
            int to = Arrays.binarySearch(points, ends.get(i + 1));
            while (from != to) {
                from = constrain(from, to);
            }
        }
    }

    static int next(int edge) {
        return edge % 3 == 2 ? edge - 2 : edge + 1;
    }

    static int previous(int edge) {
        return edge % 3 == 0 ? edge + 2 : edge - 1;
    }

    int edgeCount() {
        return edgeCount;
    }

    /** Returns the opposite half-edge, or a negative number for an edge of the frame. */
    int twin(int edge) {
        return twins[edge];
    }

    long origin(int edge) {
        return PlaneMath.point(xs[origins[edge]], ys[origins[edge]]);
    }

    /**
     * Returns for each triangle whether it is walkable, which means that its winding number is zero. The winding number
     * next to the frame is one.
     */
    boolean[] open() {
        int[] winding = new int[edgeCount / 3];
        boolean[] seen = new boolean[winding.length];
        boolean[] open = new boolean[winding.length];
        var pending = new IntList();
        int outermost = edgeFrom[points.length] / 3;
        winding[outermost] = 1;
        seen[outermost] = true;
        pending.add(outermost);
        while (pending.size() > 0) {
            int triangle = pending.removeLast();
            open[triangle] = winding[triangle] == 0;
            for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
                int twin = twins[edge];
                if (twin >= 0 && !seen[twin / 3]) {
                    seen[twin / 3] = true;
                    winding[twin / 3] = winding[triangle] + windingSteps[twin];
                    pending.add(twin / 3);
                }
            }
        }
        return open;
    }

    private void addFrame(int first) {
        var spanX = Arrays.stream(xs, 0, Math.max(1, first)).summaryStatistics();
        var spanY = Arrays.stream(ys, 0, Math.max(1, first)).summaryStatistics();
        for (int i = 0; i < 4; i++) {
            xs[first + i] = i == 1 || i == 2 ? spanX.getMax() + 1_000 : spanX.getMin() - 1_000;
            ys[first + i] = i >= 2 ? spanY.getMax() + 1_000 : spanY.getMin() - 1_000;
        }
        Arrays.fill(twins, -1);
        setTriangle(0, first, first + 1, first + 2);
        setTriangle(3, first, first + 2, first + 3);
        link(2, 3);
        edgeCount = 6;
    }

    /**
     * A biased randomized insertion order: random rounds of growing size keep the number of flips low, and following a
     * Hilbert curve within each round keeps point location short.
     */
    private long[] insertionOrder(int count) {
        int[] curveIndexes = HilbertOrder.indexes(points);
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) {
            long round = 16L - Integer.numberOfTrailingZeros(random.nextInt()) / 2;
            keys[i] = (round << HilbertOrder.BITS | curveIndexes[i]) << INDEX_BITS | i;
        }
        Arrays.sort(keys);
        return keys;
    }

    private void insert(int vertex, int near) {
        int first = triangleAround(vertex, near);
        int a = origins[first];
        int b = origins[first + 1];
        int c = origins[first + 2];
        int second = edgeCount;
        int third = edgeCount + 3;
        edgeCount += 6;
        link(second, twins[first + 1]);
        link(third, twins[first + 2]);
        setTriangle(first, a, b, vertex);
        setTriangle(second, b, c, vertex);
        setTriangle(third, c, a, vertex);
        link(first + 1, second + 2);
        link(second + 1, third + 2);
        link(third + 1, first + 2);
        edgesToCheck.add(first);
        edgesToCheck.add(second);
        edgesToCheck.add(third);
        while (edgesToCheck.size() > 0) {
            int edge = edgesToCheck.removeLast();
            if (shouldFlip(edge)) {
                edgesToCheck.add(next(twins[edge]));
                edgesToCheck.add(edge);
                flip(edge);
            }
        }
    }

    /** Walks to the triangle that contains the vertex. Trying the sides in random order prevents cycles. */
    private int triangleAround(int vertex, int near) {
        int first = near - near % 3;
        int edge = first;
        int passed = 0;
        while (passed < 3) {
            if (side(origins[edge], origins[next(edge)], vertex) < 0) {
                first = twins[edge] - twins[edge] % 3;
                edge = first + random.nextInt(3);
                passed = 0;
            } else {
                edge = next(edge);
                passed++;
            }
        }
        return first;
    }

    /** Inserts the segment as a constraint up to the first vertex that lies on it, and returns that vertex. */
    private int constrain(int from, int to) {
        int edge = edgeFrom[from];
        while (true) {
            int right = origins[next(edge)];
            long rightSide = side(from, to, right);
            if (rightSide == 0 && (from < to) == isBefore(from, right)) {
                fix(edge);
                return right;
            }
            if (rightSide < 0 && side(from, to, origins[previous(edge)]) > 0) {
                return cutThrough(from, to, next(edge));
            }
            edge = twins[previous(edge)];
        }
    }

    /** The order of {@link #points}, extended to the frame. */
    private boolean isBefore(int a, int b) {
        return xs[a] != xs[b] ? xs[a] < xs[b] : ys[a] < ys[b];
    }

    private record VertexPair(int from, int to) {}

    /**
     * Flips the edges that cross the segment until none does (Sloan's method). A flip renumbers edges, so they are
     * identified by their vertices.
     */
    private int cutThrough(int from, int to, int firstCrossed) {
        var crossing = new ArrayDeque<VertexPair>();
        int edge = firstCrossed;
        int reached;
        while (true) {
            if (fixed[edge]) {
                throw new IllegalStateException("Outlines still cross near " + PlaneMath.position(origin(edge)));
            }
            crossing.add(new VertexPair(origins[edge], origins[next(edge)]));
            int twin = twins[edge];
            reached = origins[previous(twin)];
            long side = side(from, to, reached);
            if (side == 0) {
                break;
            }
            edge = side > 0 ? next(twin) : previous(twin);
        }
        var made = new ArrayDeque<VertexPair>();
        while (!crossing.isEmpty()) {
            VertexPair pair = crossing.remove();
            edge = find(pair.from, pair.to);
            int apex = origins[previous(edge)];
            int opposite = origins[previous(twins[edge])];
            if (separates(apex, opposite, pair.from, pair.to)) {
                flip(edge);
                (separates(from, to, apex, opposite) ? crossing : made).add(new VertexPair(apex, opposite));
            } else {
                crossing.add(pair);
            }
        }
        fix(find(from, reached));
        for (VertexPair pair : made) {
            edgesToCheck.add(find(pair.from, pair.to));
        }
        restoreDelaunay();
        return reached;
    }

    private void restoreDelaunay() {
        while (edgesToCheck.size() > 0) {
            int edge = edgesToCheck.removeLast();
            if (shouldFlip(edge)) {
                int twin = twins[edge];
                flip(edge);
                edgesToCheck.add(edge);
                edgesToCheck.add(next(edge));
                edgesToCheck.add(twin);
                edgesToCheck.add(next(twin));
            }
        }
    }

    private int find(int from, int to) {
        // The edges around a vertex of the frame do not form a full circle, so search from the other end.
        if (from >= points.length) {
            return twins[find(to, from)];
        }
        int edge = edgeFrom[from];
        while (origins[next(edge)] != to) {
            edge = twins[previous(edge)];
        }
        return edge;
    }

    private void fix(int edge) {
        fixed[edge] = true;
        fixed[twins[edge]] = true;
        windingSteps[edge]++;
        windingSteps[twins[edge]]--;
    }

    /** The in-circle test. It is true only by more than the rounding error, so flips are always valid and terminate. */
    private boolean shouldFlip(int edge) {
        if (twins[edge] < 0 || fixed[edge]) {
            return false;
        }
        int a = origins[edge];
        int b = origins[next(edge)];
        int c = origins[previous(edge)];
        int d = origins[previous(twins[edge])];
        if (side(a, b, c) == 0) {
            return true;
        }
        double first = squaredDistance(d, a) * side(d, b, c);
        double second = squaredDistance(d, b) * side(d, c, a);
        double third = squaredDistance(d, c) * side(d, a, b);
        return first + second + third > 1e-14 * (Math.abs(first) + Math.abs(second) + Math.abs(third));
    }

    /** The new diagonal is the previous edge of this one and of its twin. */
    private void flip(int edge) {
        int twin = twins[edge];
        int before = previous(edge);
        int twinBefore = previous(twin);
        edgeFrom[origins[edge]] = next(twin);
        edgeFrom[origins[twin]] = next(edge);
        move(twinBefore, edge);
        move(before, twin);
        link(before, twinBefore);
    }

    private void move(int from, int to) {
        origins[to] = origins[from];
        edgeFrom[origins[to]] = to;
        fixed[to] = fixed[from];
        windingSteps[to] = windingSteps[from];
        fixed[from] = false;
        windingSteps[from] = 0;
        link(to, twins[from]);
    }

    private void setTriangle(int first, int a, int b, int c) {
        origins[first] = a;
        origins[first + 1] = b;
        origins[first + 2] = c;
        edgeFrom[a] = first;
        edgeFrom[b] = first + 1;
        edgeFrom[c] = first + 2;
    }

    private void link(int edge, int twin) {
        twins[edge] = twin;
        if (twin >= 0) {
            twins[twin] = edge;
        }
    }

    private boolean separates(int from, int to, int a, int b) {
        return Long.signum(side(from, to, a)) * Long.signum(side(from, to, b)) < 0;
    }

    private long side(int from, int to, int vertex) {
        return PlaneMath.cross(xs[to] - xs[from], ys[to] - ys[from], xs[vertex] - xs[from], ys[vertex] - ys[from]);
    }

    private double squaredDistance(int a, int b) {
        double dx = xs[a] - xs[b];
        double dy = ys[a] - ys[b];
        return dx * dx + dy * dy;
    }
}
