package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;

/** One end of a search, with the polygons that hold it. It is filled anew for each search. */
public final class MeshLocation {
    public final IntList polygons = new IntList();
    public int x;
    public int y;

    public boolean isOnMesh() {
        return polygons.size() > 0;
    }

    public long point() {
        return PlaneMath.point(x, y);
    }
}
