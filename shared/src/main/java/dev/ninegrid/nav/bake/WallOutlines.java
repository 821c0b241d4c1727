package dev.ninegrid.nav.bake;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.precision.MinimumClearance;

/** A map's walls as rings that have the wall on their left, which can be grown by a unit's radius. */
public final class WallOutlines {
    /**
     * Added to the radius. It covers rounding the grown outline twice (0.71 each time), a start that is
     * {@link MeshBoundary#TOLERANCE} off the mesh, and a unit's rounding along a leg (1.42).
     */
    static final int MARGIN = 6;

    private final Bounds bounds;
    private final boolean willGrow;
    private final List<long[]> solids;

    /** Rings that enclose no area, such as a fence traced there and back. They get a thickness even at radius 0. */
    private final List<long[]> lines = new ArrayList<>();

    public WallOutlines(Bounds bounds, List<Shape> shapes, boolean willGrow) {
        this.bounds = bounds;
        this.willGrow = willGrow;
        var sum = new EdgeCanceller();
        for (Shape shape : shapes) {
            long[] points = ShapeConversions.points(shape);
            if (shape instanceof Shape.Polyline || points.length < 3) {
                addLine(points);
            } else if (isAxisAlignedRectangle(points)) {
                addRing(points, PlaneMath.turn(points[0], points[1], points[2]) > 0, sum);
            } else {
                addPolygon(points, sum);
            }
        }
        solids = sum.rings();
    }

    private static boolean isAxisAlignedRectangle(long[] ring) {
        if (ring.length != 4) {
            return false;
        }
        long one = PlaneMath.point(x(ring[0]), y(ring[2]));
        long other = PlaneMath.point(x(ring[2]), y(ring[0]));
        return (ring[1] == one && ring[3] == other) || (ring[1] == other && ring[3] == one);
    }

    private void addPolygon(long[] points, EdgeCanceller sum) {
        Polygon outline = ShapeConversions.polygon(points);
        boolean valid = outline.isValid();
        for (Polygon part : valid ? List.of(outline) : ShapeConversions.filled(outline)) {
            addRing(part.getExteriorRing(), true, sum);
            for (int hole = 0; hole < part.getNumInteriorRing(); hole++) {
                addRing(part.getInteriorRingN(hole), false, sum);
            }
        }
        // Filling drops spikes, and rounding can close a sliver. Both must still block.
        if (!valid || (!willGrow && MinimumClearance.getDistance(outline) < MARGIN)) {
            long[] closed = new long[points.length + 1];
            System.arraycopy(points, 0, closed, 0, points.length);
            closed[points.length] = points[0];
            addLine(closed);
        }
    }

    private static void addRing(LinearRing ring, boolean wallInside, EdgeCanceller sum) {
        Coordinate[] coordinates = ring.getCoordinates();
        long[] points = new long[coordinates.length - 1];
        for (int i = 0; i < points.length; i++) {
            points[i] = ShapeConversions.point(coordinates[i]);
        }
        addRing(points, Orientation.isCCWArea(coordinates) == wallInside, sum);
    }

    private static void addRing(long[] ring, boolean forward, EdgeCanceller sum) {
        long before = ring[ring.length - 1];
        for (long point : ring) {
            sum.add(forward ? before : point, forward ? point : before);
            before = point;
        }
    }

    private void addLine(long[] points) {
        if (points.length > 0) {
            long[] ring = new long[Math.max(1, 2 * points.length - 2)];
            for (int i = 0; i < ring.length; i++) {
                ring[i] = points[i < points.length ? i : ring.length - i];
            }
            lines.add(ring);
        }
    }

    Bounds bounds() {
        return bounds;
    }

    /** How far the mesh keeps from a solid wall. */
    public static int clearance(int radius) {
        return radius == 0 ? 0 : radius + MARGIN;
    }

    /** The walls as drawn, and the map's edge. */
    List<long[]> outlines() {
        var rings = new ArrayList<>(solids);
        rings.addAll(lines);
        rings.add(mapEdge(0));
        return rings;
    }

    /**
     * Returns rings whose winding number is not zero wherever a unit's centre may not be, given that the area outside
     * them all has winding number one.
     */
    List<long[]> grown(int radius) {
        int clearance = clearance(radius);
        var rings = new ArrayList<long[]>();
        if (Math.min(bounds.width(), bounds.height()) > 2 * clearance) {
            rings.add(mapEdge(clearance));
            for (long[] solid : solids) {
                rings.add(clearance == 0 ? solid : RingOffset.grow(solid, clearance));
            }
            for (long[] line : lines) {
                rings.add(RingOffset.grow(line, radius + MARGIN));
            }
        }
        return rings;
    }

    private long[] mapEdge(int inset) {
        int west = bounds.minX() + inset;
        int east = bounds.maxX() - inset;
        int north = bounds.minY() + inset;
        int south = bounds.maxY() - inset;
        return new long[] {
            PlaneMath.point(west, north),
            PlaneMath.point(west, south),
            PlaneMath.point(east, south),
            PlaneMath.point(east, north)
        };
    }
}
