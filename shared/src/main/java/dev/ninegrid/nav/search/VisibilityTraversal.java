package dev.ninegrid.nav.search;

import static dev.ninegrid.nav.geometry.PlaneMath.cross;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;

/**
 * Traverses the part of the mesh that is visible from a root point, polygon by polygon. A beam is the view between a
 * right and a left ray, both included; its angle is greater than zero and less than 180 degrees. Rays are integer
 * directions, so no decision here depends on rounding. Subclasses choose the order in which beams are followed.
 */
abstract class VisibilityTraversal {
    final HalfEdgeMesh mesh;
    final WallCorners corners;
    int rootX;
    int rootY;
    private final IntList beams = new IntList();

    VisibilityTraversal(HalfEdgeMesh mesh, WallCorners corners) {
        this.mesh = mesh;
        this.corners = corners;
    }

    /** Called for a corner that is visible at this offset from the root, possibly more than once. */
    abstract void onCorner(int corner, int dx, int dy);

    /** Called before a beam enters a polygon through the given edge of that polygon. */
    abstract void onBeam(int entry, int rightX, int rightY, int leftX, int leftY);

    /** Called when the part of the polygon between these rays is visible. */
    abstract void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY);

    /** Casts beams in all directions from a location. The polygons that contain it are not reported. */
    final void castFrom(MeshLocation location) {
        rootX = location.x();
        rootY = location.y();
        for (int i = 0; i < location.polygonCount(); i++) {
            int polygon = location.polygon(i);
            for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
                int ax = mesh.x(edge) - rootX;
                int ay = mesh.y(edge) - rootY;
                int bx = mesh.x(mesh.next(edge)) - rootX;
                int by = mesh.y(mesh.next(edge)) - rootY;
                if (ax != 0 || ay != 0) {
                    seeStartOf(edge, ax, ay);
                }
                if (mesh.twin(edge) != HalfEdgeMesh.NONE && cross(ax, ay, bx, by) > 0) {
                    onBeam(mesh.twin(edge), ax, ay, bx, by);
                }
            }
        }
    }

    /** Casts beams between two rays, from a location that is not a vertex. Its own polygons are not reported. */
    final void castFrom(MeshLocation location, int rightX, int rightY, int leftX, int leftY) {
        rootX = location.x();
        rootY = location.y();
        for (int i = 0; i < location.polygonCount(); i++) {
            int polygon = location.polygon(i);
            for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
                castThrough(edge, rightX, rightY, leftX, leftY);
            }
        }
    }

    /** Casts beams from a corner, between two rays. */
    final void castFrom(int corner, int rightX, int rightY, int leftX, int leftY) {
        rootX = corners.x(corner);
        rootY = corners.y(corner);
        int spoke = corners.wall(corner);
        while (spoke != HalfEdgeMesh.NONE) {
            onPolygon(mesh.polygon(spoke), rightX, rightY, leftX, leftY);
            int edge = spoke;
            do {
                edge = mesh.next(edge);
                castThrough(edge, rightX, rightY, leftX, leftY);
            } while (mesh.next(edge) != spoke);
            spoke = mesh.twin(edge);
        }
    }

    /** Reports the start of an edge of the root's polygon, and the part of the edge that lies between two rays. */
    private void castThrough(int edge, int rightX, int rightY, int leftX, int leftY) {
        int ax = mesh.x(edge) - rootX;
        int ay = mesh.y(edge) - rootY;
        boolean startInside = isBetween(ax, ay, rightX, rightY, leftX, leftY);
        if (startInside) {
            seeStartOf(edge, ax, ay);
        }
        int bx = mesh.x(mesh.next(edge)) - rootX;
        int by = mesh.y(mesh.next(edge)) - rootY;
        if (mesh.twin(edge) != HalfEdgeMesh.NONE
                && cross(ax, ay, bx, by) > 0
                && (startInside || isBetween(rightX, rightY, ax, ay, bx, by))) {
            boolean endInside = cross(bx, by, leftX, leftY) > 0;
            int fromX = startInside ? ax : rightX;
            int fromY = startInside ? ay : rightY;
            int toX = endInside ? bx : leftX;
            int toY = endInside ? by : leftY;
            if (cross(fromX, fromY, toX, toY) > 0) {
                onBeam(mesh.twin(edge), fromX, fromY, toX, toY);
            }
        }
    }

    /** Carries a beam across the polygon that it enters, splitting it among the far edges. */
    final void follow(int entry, int rightX, int rightY, int leftX, int leftY) {
        onPolygon(mesh.polygon(entry), rightX, rightY, leftX, leftY);
        int fromX = rightX;
        int fromY = rightY;
        int edge = mesh.next(entry);
        while (true) {
            int following = mesh.next(edge);
            int x = mesh.x(following) - rootX;
            int y = mesh.y(following) - rootY;
            long pastRight = cross(rightX, rightY, x, y);
            if (pastRight >= 0) {
                long shortOfLeft = cross(x, y, leftX, leftY);
                if (pastRight > 0 && mesh.twin(edge) != HalfEdgeMesh.NONE) {
                    onBeam(mesh.twin(edge), fromX, fromY, shortOfLeft > 0 ? x : leftX, shortOfLeft > 0 ? y : leftY);
                }
                if (shortOfLeft >= 0 && following != entry) {
                    seeStartOf(following, x, y);
                }
                if (shortOfLeft <= 0) {
                    return;
                }
                fromX = x;
                fromY = y;
            }
            edge = following;
        }
    }

    /** Stores a beam for {@link #followAll}, for subclasses to which the order does not matter. */
    final void postpone(int entry, int rightX, int rightY, int leftX, int leftY) {
        beams.add(leftY);
        beams.add(leftX);
        beams.add(rightY);
        beams.add(rightX);
        beams.add(entry);
    }

    final void followAll() {
        while (beams.size() > 0) {
            int entry = beams.removeLast();
            int rightX = beams.removeLast();
            int rightY = beams.removeLast();
            int leftX = beams.removeLast();
            follow(entry, rightX, rightY, leftX, beams.removeLast());
        }
    }

    private void seeStartOf(int edge, int dx, int dy) {
        int corner = corners.atEdge(edge);
        if (corner != HalfEdgeMesh.NONE) {
            onCorner(corner, dx, dy);
        }
    }

    static boolean isBetween(int x, int y, int rightX, int rightY, int leftX, int leftY) {
        return cross(rightX, rightY, x, y) >= 0 && cross(x, y, leftX, leftY) >= 0;
    }
}
