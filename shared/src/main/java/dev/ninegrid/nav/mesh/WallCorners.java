package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.Arrays;

/** The vertices where a wall juts into open ground. A shortest path bends nowhere else. */
public final class WallCorners {
    /** By half-edge: the corner at its start, or NONE. */
    public final int[] atEdge;

    // By corner. The open ground runs anticlockwise from the wall ahead to the wall behind; both are directions.
    public final int[] x;
    public final int[] y;
    public final int[] aheadX;
    public final int[] aheadY;
    public final int[] behindX;
    public final int[] behindY;

    /** By corner: the wall edge that starts there. */
    public final int[] wall;

    public WallCorners(HalfEdgeMesh mesh) {
        atEdge = new int[mesh.edgeCount()];
        Arrays.fill(atEdge, HalfEdgeMesh.NONE);
        var arriving = new IntList();
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin[edge] == HalfEdgeMesh.NONE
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
            x[corner] = mesh.x[out];
            y[corner] = mesh.y[out];
            aheadX[corner] = mesh.x[mesh.next[out]] - x[corner];
            aheadY[corner] = mesh.y[mesh.next[out]] - y[corner];
            behindX[corner] = mesh.x[in] - x[corner];
            behindY[corner] = mesh.y[in] - y[corner];
            for (int edge = out; edge != HalfEdgeMesh.NONE; edge = mesh.twin[mesh.previous(edge)]) {
                atEdge[edge] = corner;
            }
        }
    }

    public int count() {
        return wall.length;
    }

    public long point(int corner) {
        return PlaneMath.point(x[corner], y[corner]);
    }

    /** The {@link CornerBearing} of the line to another corner. */
    public float bearing(int corner, int other) {
        return CornerBearing.of(this, corner, x[other] - x[corner], y[other] - y[corner]);
    }

    /** Whether a line in this direction grazes the corner, and does not cut into its wall. */
    public boolean isTangent(int corner, int dx, int dy) {
        long ahead = PlaneMath.cross(dx, dy, aheadX[corner], aheadY[corner]);
        long behind = PlaneMath.cross(dx, dy, behindX[corner], behindY[corner]);
        return ahead == 0 || behind == 0 || (ahead ^ behind) >= 0;
    }
}
