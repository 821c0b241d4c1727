package dev.ninegrid.nav.sight;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;

/**
 * Finds how far a straight line gets among the walls that it is tested against. Distances are measured from the line's
 * origin, in thousandths of a tile.
 *
 * <p>The line is followed twice: as if it lay infinitesimally to its left, and to its right. It is blocked once both
 * are. So it may graze a corner or run along a wall's face, but it never passes between two walls that touch, such as
 * diagonal tiles. Which side of the line a corner is on is decided in exact integers.
 */
public final class Ray {
    /** Walls this near to an end do not count, since rounding may leave a unit with no radius just inside one. */
    static final int TOLERANCE = 2;

    private final Position from;
    private final Position to;
    private final int dx;
    private final int dy;
    private final double length;
    private final double start;
    private final double end;
    private double leftHit = Double.POSITIVE_INFINITY;
    private double rightHit = Double.POSITIVE_INFINITY;

    public Ray(Position from, Position to) {
        this(from, to, 0, Double.POSITIVE_INFINITY);
    }

    /** A part of the line. Consecutive parts overlap slightly, so that no wall falls between them. */
    public Ray(Position from, Position to, double start, double end) {
        this.from = from;
        this.to = to;
        dx = to.x() - from.x();
        dy = to.y() - from.y();
        length = PlaneMath.length(dx, dy);
        this.start = Math.max(TOLERANCE, start - TOLERANCE);
        this.end = Math.min(length - TOLERANCE, end);
    }

    /** The distance at which the line is blocked, or infinity. */
    public double hitDistance() {
        return Math.max(leftHit, rightHit);
    }

    public boolean isBlocked() {
        return hitDistance() != Double.POSITIVE_INFINITY;
    }

    /** A box around the part of the line that is tested. */
    public Bounds bounds() {
        Position first = first();
        Position last = last();
        return new Bounds(
                Math.min(first.x(), last.x()) - TOLERANCE,
                Math.min(first.y(), last.y()) - TOLERANCE,
                Math.max(first.x(), last.x()) + TOLERANCE,
                Math.max(first.y(), last.y()) + TOLERANCE);
    }

    Position first() {
        return end <= start ? from : from.toward(to, start / length);
    }

    Position last() {
        return end <= start ? from : from.toward(to, end / length);
    }

    /** Tests a solid box, and returns whether it blocks the line sooner than the walls that were tested before. */
    public boolean test(Bounds box) {
        double before = hitDistance();
        test(
                new long[] {
                    PlaneMath.point(box.minX(), box.minY()),
                    PlaneMath.point(box.maxX(), box.minY()),
                    PlaneMath.point(box.maxX(), box.maxY()),
                    PlaneMath.point(box.minX(), box.maxY())
                },
                true);
        return hitDistance() < before;
    }

    /** Tests a filled polygon, or else a polyline. */
    void test(long[] points, boolean filled) {
        if (start < end) {
            leftHit = Math.min(leftHit, firstHit(points, filled, 0));
            rightHit = Math.min(rightHit, firstHit(points, filled, -1));
        }
    }

    /** @param threshold 0 or -1, which puts the corners that lie exactly on the line on one side of it or the other */
    private double firstHit(long[] points, boolean filled, int threshold) {
        double nearest = Double.POSITIVE_INFINITY;
        int windingAtStart = 0;
        long previous = points[filled ? points.length - 1 : 0];
        boolean previousSide = sideOf(previous) > threshold;
        for (long point : points) {
            boolean side = sideOf(point) > threshold;
            if (side != previousSide) {
                double distance = distanceToEdge(previous, point);
                if (distance <= start) {
                    windingAtStart += side ? 1 : -1;
                } else if (distance < end) {
                    nearest = Math.min(nearest, distance);
                }
            }
            previous = point;
            previousSide = side;
        }
        return filled && windingAtStart != 0 ? start : nearest;
    }

    private long sideOf(long point) {
        return PlaneMath.cross(dx, dy, x(point) - from.x(), y(point) - from.y());
    }

    private double distanceToEdge(long a, long b) {
        int edgeX = x(b) - x(a);
        int edgeY = y(b) - y(a);
        return length
                * ((double) PlaneMath.cross(x(a) - from.x(), y(a) - from.y(), edgeX, edgeY)
                        / (double) PlaneMath.cross(dx, dy, edgeX, edgeY));
    }
}
