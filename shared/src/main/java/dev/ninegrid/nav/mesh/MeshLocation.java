package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;

/** The start or the goal of a search, with the polygons that contain it. It is overwritten for each search. */
public final class MeshLocation {
    private final IntList polygons = new IntList();
    private int x;
    private int y;

    /** Sets the point, and forgets the polygons. */
    void moveTo(long point) {
        x = PlaneMath.x(point);
        y = PlaneMath.y(point);
        polygons.clear();
    }

    void addPolygon(int polygon) {
        polygons.add(polygon);
    }

    public int x() {
        return x;
    }

    public int y() {
        return y;
    }

    /** More than one if the point lies on an edge between polygons. */
    public int polygonCount() {
        return polygons.size();
    }

    public int polygon(int index) {
        return polygons.get(index);
    }

    public boolean isIn(int polygon) {
        return polygons.contains(polygon);
    }

    public boolean sharesPolygonWith(MeshLocation other) {
        for (int i = 0; i < polygons.size(); i++) {
            if (other.isIn(polygons.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** The {@link #maskOf} bits of all its polygons. */
    public long polygonMask() {
        long mask = 0;
        for (int i = 0; i < polygons.size(); i++) {
            mask |= maskOf(polygons.get(i));
        }
        return mask;
    }

    /** One of 64 bits. Two sets of polygons whose masks have no bit in common have no polygon in common. */
    public static long maskOf(int polygon) {
        return 1L << polygon;
    }

    public boolean isOnMesh() {
        return polygons.size() > 0;
    }

    public long point() {
        return PlaneMath.point(x, y);
    }
}
