package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import org.jspecify.annotations.Nullable;

/** Lists the corners that are visible from a root, and that a path from the root could bend around. */
public final class VisibleCornerSweep extends VisibilityTraversal {
    /** The corners that the last sweep found, without duplicates. */
    private final IntList found = new IntList();

    private final boolean[] isFound;
    private final DeadEnds deadEnds;
    private @Nullable MeshLocation otherEnd;
    private int polygonsCrossed;

    public VisibleCornerSweep(HalfEdgeMesh mesh, WallCorners corners, DeadEnds deadEnds) {
        super(mesh, corners);
        this.deadEnds = deadEnds;
        isFound = new boolean[corners.count()];
    }

    /** Sweeps from one end of a path, and skips the dead ends that do not contain the other end. */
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

    public int foundCount() {
        return found.size();
    }

    /** One of the corners that the last sweep found. */
    public int found(int index) {
        return found.get(index);
    }

    /** A measure of the work that the last sweep took. */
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
