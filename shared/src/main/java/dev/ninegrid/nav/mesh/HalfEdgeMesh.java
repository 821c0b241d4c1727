package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.Arrays;

/**
 * Strictly convex polygons as flat arrays of half-edges, which nothing changes once they are built. A polygon's edges
 * are consecutive and run anticlockwise. A region is a set of connected polygons, and they are consecutive too.
 */
public final class HalfEdgeMesh {
    public static final int NONE = -1;

    /** By polygon, with one more entry that ends the last. */
    public final int[] firstEdge;

    /** By polygon. */
    public final int[] region;

    // By half-edge: where it starts, its neighbours, and its polygon. A wall's twin is NONE.
    public final int[] x;
    public final int[] y;
    public final int[] next;
    public final int[] twin;
    public final int[] polygon;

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

    public long start(int edge) {
        return PlaneMath.point(x[edge], y[edge]);
    }

    public long end(int edge) {
        return start(next[edge]);
    }

    int previous(int edge) {
        return edge > firstEdge[polygon[edge]] ? edge - 1 : firstEdge[polygon[edge] + 1] - 1;
    }

    /** The wall edge that starts where this one ends, on the same stretch of open ground. */
    public int nextWall(int wall) {
        int edge = next[wall];
        while (twin[edge] != NONE) {
            edge = next[twin[edge]];
        }
        return edge;
    }

    /** The wall edge that ends where this one starts, on the same stretch of open ground. */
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
