package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;
import java.util.Arrays;

/**
 * Strictly convex polygons, stored as flat arrays of half-edges. Immutable. A polygon's edges have consecutive numbers
 * and run anticlockwise. A region is a set of connected polygons, which have consecutive numbers too.
 */
public final class HalfEdgeMesh {
    public static final int NONE = -1;

    /** The first edge of each polygon, with an extra entry that ends the last polygon. */
    private final int[] firstEdge;

    /** The region of each polygon. */
    private final int[] region;

    // Indexed by half-edge: its start point, the next edge, the opposite edge (NONE at a wall) and its polygon.
    private final int[] x;
    private final int[] y;
    private final int[] next;
    private final int[] twin;
    private final int[] polygon;

    public HalfEdgeMesh(int[] firstEdge, int[] region, long[] origins, int[] twin) {
        this.firstEdge = firstEdge;
        this.region = region;
        this.twin = twin;
        x = new int[twin.length];
        y = new int[twin.length];
        next = new int[twin.length];
        polygon = new int[twin.length];
        for (int p = 0; p < region.length; p++) {
            for (int edge = firstEdge[p]; edge < firstEdge[p + 1]; edge++) {
                x[edge] = PlaneMath.x(origins[edge]);
                y[edge] = PlaneMath.y(origins[edge]);
                next[edge] = edge + 1 < firstEdge[p + 1] ? edge + 1 : firstEdge[p];
                polygon[edge] = p;
            }
        }
    }

    public int polygonCount() {
        return region.length;
    }

    int edgeCount() {
        return twin.length;
    }

    public int regionCount() {
        return region.length == 0 ? 0 : region[region.length - 1] + 1;
    }

    /**
     * A polygon's edges run from {@code firstEdge(p)} to before {@code firstEdge(p + 1)}, which exists for the last
     * polygon too.
     */
    public int firstEdge(int p) {
        return firstEdge[p];
    }

    public int region(int p) {
        return region[p];
    }

    /** The x coordinate of the edge's start. */
    public int x(int edge) {
        return x[edge];
    }

    public int y(int edge) {
        return y[edge];
    }

    /** The following edge of the same polygon. */
    public int next(int edge) {
        return next[edge];
    }

    /** The opposite edge in the neighbouring polygon, or {@link #NONE} at a wall. */
    public int twin(int edge) {
        return twin[edge];
    }

    public int polygon(int edge) {
        return polygon[edge];
    }

    /** The bounding box of all vertices; the origin if there are none. */
    Bounds bounds() {
        return new Bounds(
                Arrays.stream(x).min().orElse(0),
                Arrays.stream(y).min().orElse(0),
                Arrays.stream(x).max().orElse(0),
                Arrays.stream(y).max().orElse(0));
    }

    public long start(int edge) {
        return PlaneMath.point(x[edge], y[edge]);
    }

    public long end(int edge) {
        return start(next[edge]);
    }

    int previous(int edge) {
        return edge > firstEdge[polygon[edge]] ? edge - 1 : firstEdge[polygon[edge] + 1] - 1;
    }

    /** Returns the wall edge that follows this one along the boundary of the walkable area. */
    public int nextWall(int wall) {
        int edge = next[wall];
        while (twin[edge] != NONE) {
            edge = next[twin[edge]];
        }
        return edge;
    }

    /** Returns the wall edge that precedes this one along the boundary of the walkable area. */
    public int previousWall(int wall) {
        int edge = previous(wall);
        while (twin[edge] != NONE) {
            edge = previous(twin[edge]);
        }
        return edge;
    }

    /** Positive inside the polygon, zero on its outline, negative outside. */
    public int side(int p, int pointX, int pointY) {
        int side = 1;
        for (int edge = firstEdge[p]; edge < firstEdge[p + 1]; edge++) {
            int to = next[edge];
            long cross = PlaneMath.cross(x[to] - x[edge], y[to] - y[edge], pointX - x[edge], pointY - y[edge]);
            if (cross < 0) {
                return -1;
            } else if (cross == 0) {
                side = 0;
            }
        }
        return side;
    }

    public long[] outline(int p) {
        long[] outline = new long[firstEdge[p + 1] - firstEdge[p]];
        Arrays.setAll(outline, i -> start(firstEdge[p] + i));
        return outline;
    }

    public long centre(int p) {
        double sumX = 0;
        double sumY = 0;
        for (int edge = firstEdge[p]; edge < firstEdge[p + 1]; edge++) {
            sumX += x[edge];
            sumY += y[edge];
        }
        int count = firstEdge[p + 1] - firstEdge[p];
        return PlaneMath.rounded(sumX / count, sumY / count);
    }

    public double area(int p) {
        long twice = 0;
        for (int edge = firstEdge[p] + 1; edge < firstEdge[p + 1] - 1; edge++) {
            twice += PlaneMath.turn(start(firstEdge[p]), start(edge), end(edge));
        }
        return twice / 2.0;
    }

    public double[] regionAreas() {
        double[] areas = new double[regionCount()];
        for (int p = 0; p < region.length; p++) {
            areas[region[p]] += area(p);
        }
        return areas;
    }
}
