package dev.ninegrid.nav.search;

import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;

/** Tells whether one place sees another, by following only the beams that hold the line between them. */
public final class LineOfSight extends VisibilityTraversal {
    private final MeshLocation start;
    private final MeshLocation goal;
    private boolean seen;

    public LineOfSight(HalfEdgeMesh mesh, WallCorners corners, MeshLocation start, MeshLocation goal) {
        super(mesh, corners);
        this.start = start;
        this.goal = goal;
    }

    /** It says no to a line that grazes corners on both sides; a search finds that line by way of those corners. */
    public boolean isClear() {
        seen = false;
        castFrom(start);
        followAll();
        return seen;
    }

    @Override
    void onCorner(int corner, int dx, int dy) {}

    @Override
    void onBeam(int entry, int rightX, int rightY, int leftX, int leftY) {
        if (!seen && isBetween(goal.x - rootX, goal.y - rootY, rightX, rightY, leftX, leftY)) {
            seen = goal.polygons.contains(mesh.polygon[entry]);
            postpone(entry, rightX, rightY, leftX, leftY);
        }
    }

    @Override
    void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY) {}
}
