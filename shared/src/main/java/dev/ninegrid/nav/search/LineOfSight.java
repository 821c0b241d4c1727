package dev.ninegrid.nav.search;

import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;

/** Tests whether two locations see each other, by following only the beams that contain the line between them. */
public final class LineOfSight extends VisibilityTraversal {
    private MeshLocation goal = new MeshLocation();
    private boolean seen;

    public LineOfSight(HalfEdgeMesh mesh, WallCorners corners) {
        super(mesh, corners);
    }

    /**
     * The locations must not share a polygon. Returns false for a line that touches corners on both of its sides; the search finds such a line through those
     * corners.
     */
    public boolean isClear(MeshLocation start, MeshLocation end) {
        goal = end;
        seen = false;
        castFrom(start);
        followAll();
        return seen;
    }

    @Override
    void onCorner(int corner, int dx, int dy) {}

    @Override
    void onBeam(int entry, int rightX, int rightY, int leftX, int leftY) {
        if (!seen && isBetween(goal.x() - rootX, goal.y() - rootY, rightX, rightY, leftX, leftY)) {
            seen = goal.isIn(mesh.polygon(entry));
            postpone(entry, rightX, rightY, leftX, leftY);
        }
    }

    @Override
    void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY) {}
}
