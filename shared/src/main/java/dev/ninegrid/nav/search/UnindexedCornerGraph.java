package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.WallCorners;

/** The corner graph of a mesh that has no index. It sweeps for neighbours, and measures in a straight line. */
public final class UnindexedCornerGraph implements CornerGraph {
    private final WallCorners corners;
    private final PathEnds ends;
    private final VisibleCornerSweep sweep;

    public UnindexedCornerGraph(BakedMesh baked, PathEnds ends) {
        corners = baked.corners();
        this.ends = ends;
        sweep = new VisibleCornerSweep(baked.mesh(), corners, baked.deadEnds());
    }

    @Override
    public int[] neighbours(int corner, boolean turnsLeft) {
        sweep.around(corner, turnsLeft);
        return sweep.foundCorners();
    }

    @Override
    public void measureFromStart() {}

    @Override
    public double distanceToStart(int corner) {
        return PlaneMath.distance(corners.point(corner), ends.start().point());
    }
}
