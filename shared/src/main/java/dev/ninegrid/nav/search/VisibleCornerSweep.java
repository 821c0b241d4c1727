package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import org.jspecify.annotations.Nullable;

/** Lists the corners that can be seen from a root, and that a path from it could bend round. */
public final class VisibleCornerSweep extends VisibilityTraversal {
    /** What the last sweep found, each corner once. */
    public final IntList found = new IntList();

    private final boolean[] isFound;
    private final DeadEnds deadEnds;
    private @Nullable MeshLocation otherEnd;
    private int polygonsCrossed;

    public VisibleCornerSweep(HalfEdgeMesh mesh, WallCorners corners, DeadEnds deadEnds) {
        super(mesh, corners);
        this.deadEnds = deadEnds;
        isFound = new boolean[corners.count()];
    }

    /** Leaves out the pockets that a path to the other end would not enter. */
    public void from(MeshLocation location, MeshLocation otherEnd) {
        reset();
        this.otherEnd = otherEnd;
        castFrom(location);
        followAll();
    }

    public void from(int corner, int rightX, int rightY, int leftX, int leftY) {
        reset();
        castFrom(corner, rightX, rightY, leftX, leftY);
        followAll();
    }

    /** The work that the last sweep took. */
    public int polygonsCrossed() {
        return polygonsCrossed;
    }

    private void reset() {
        while (found.size() > 0) {
            isFound[found.removeLast()] = false;
        }
        polygonsCrossed = 0;
        otherEnd = null;
    }

    @Override
    void onCorner(int corner, int dx, int dy) {
        if (!isFound[corner] && corners.isTangent(corner, dx, dy)) {
            isFound[corner] = true;
            found.add(corner);
        }
    }

    @Override
    void onBeam(int entry, int rightX, int rightY, int leftX, int leftY) {
        if (otherEnd == null || !deadEnds.leadsAwayFrom(otherEnd, entry)) {
            postpone(entry, rightX, rightY, leftX, leftY);
        }
    }

    @Override
    void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY) {
        polygonsCrossed++;
    }
}
