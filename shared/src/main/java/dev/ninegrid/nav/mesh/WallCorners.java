package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.Arrays;

/**
 * The mesh's reflex vertices, where a wall juts into the walkable area. A shortest path bends only at these corners.
 */
public final class WallCorners {
    /** For each half-edge, the corner at its start, or NONE. */
    private final int[] atEdge;

    // Indexed by corner. "Ahead" and "behind" are the directions of the corner's two walls, and the walkable area spans
    // anticlockwise from the wall ahead to the wall behind.
    private final int[] x;
    private final int[] y;
    private final int[] aheadX;
    private final int[] aheadY;
    private final int[] behindX;
    private final int[] behindY;

    /** For each corner, the wall edge that starts there. */
    private final int[] wall;

    WallCorners(HalfEdgeMesh mesh) {
        atEdge = new int[mesh.edgeCount()];
        Arrays.fill(atEdge, HalfEdgeMesh.NONE);
        var arriving = new IntList();
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin(edge) == HalfEdgeMesh.NONE
                    && PlaneMath.turn(mesh.start(edge), mesh.end(edge), mesh.end(mesh.nextWall(edge))) < 0) {
                arriving.add(edge);
            }
        }
        int count = arriving.size();
        x = new int[count];
        y = new int[count];
        aheadX = new int[count];
        aheadY = new int[count];
        behindX = new int[count];
        behindY = new int[count];
        wall = new int[count];
        for (int corner = 0; corner < count; corner++) {
            int in = arriving.get(corner);
            int out = mesh.nextWall(in);
            wall[corner] = out;
            x[corner] = mesh.x(out);
            y[corner] = mesh.y(out);
            aheadX[corner] = mesh.x(mesh.next(out)) - x[corner];
            aheadY[corner] = mesh.y(mesh.next(out)) - y[corner];
            behindX[corner] = mesh.x(in) - x[corner];
            behindY[corner] = mesh.y(in) - y[corner];
            for (int edge = out; edge != HalfEdgeMesh.NONE; edge = mesh.twin(mesh.previous(edge))) {
                atEdge[edge] = corner;
            }
        }
    }

    public int count() {
        return wall.length;
    }

    public int atEdge(int edge) {
        return atEdge[edge];
    }

    public int x(int corner) {
        return x[corner];
    }

    public int y(int corner) {
        return y[corner];
    }

    public int aheadX(int corner) {
        return aheadX[corner];
    }

    public int aheadY(int corner) {
        return aheadY[corner];
    }

    public int behindX(int corner) {
        return behindX[corner];
    }

    public int behindY(int corner) {
        return behindY[corner];
    }

    public int wall(int corner) {
        return wall[corner];
    }

    public long point(int corner) {
        return PlaneMath.point(x[corner], y[corner]);
    }

    /** The {@link CornerBearing} of the line to another corner. */
    public float bearing(int corner, int other) {
        return CornerBearing.of(this, corner, x[other] - x[corner], y[other] - y[corner]);
    }

    /** Whether a line in this direction touches the corner without cutting into its wall. */
    public boolean isTangent(int corner, int dx, int dy) {
        long ahead = PlaneMath.cross(dx, dy, aheadX[corner], aheadY[corner]);
        long behind = PlaneMath.cross(dx, dy, behindX[corner], behindY[corner]);
        return ahead == 0 || behind == 0 || (ahead ^ behind) >= 0;
    }
}
