package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * The ground that an area or a portal covers: the inside of a polygon, or all within {@link #REACH} of a line or a
 * point.
 */
@Internal
public final class Footprint {
    public static final int REACH = Position.PER_TILE / 2;

    // A point on an outline is tested slightly east and south of it, so it belongs to just one of two adjacent
    // polygons.
    private static final double NUDGE_X = 0x1p-14;
    private static final double NUDGE_Y = 0x1p-22;

    private final List<Position> corners;
    private final boolean filled;

    /** The shape must have a point. */
    public Footprint(Shape shape) {
        corners = shape.points();
        filled = shape instanceof Shape.Polygon;
    }

    public Bounds bounds() {
        int margin = filled ? 0 : REACH;
        var xs = corners.stream().mapToInt(Position::x).summaryStatistics();
        var ys = corners.stream().mapToInt(Position::y).summaryStatistics();
        return new Bounds(xs.getMin() - margin, ys.getMin() - margin, xs.getMax() + margin, ys.getMax() + margin);
    }

    /** The centre of the bounds, which a concave shape may not contain. */
    public Position middle() {
        Bounds box = bounds();
        return new Position((box.minX() + box.maxX()) / 2, (box.minY() + box.maxY()) / 2);
    }

    public boolean contains(Position point) {
        return contains(point.x(), point.y());
    }

    /** A polygon that crosses itself is filled by the even-odd rule. */
    public boolean contains(double x, double y) {
        if (!filled) {
            return distanceToOutline(x, y) <= REACH;
        }
        boolean inside = false;
        for (int side = 0; side < corners.size(); side++) {
            Position a = startOf(side);
            Position b = corners.get(side);
            double down = y - a.y() + NUDGE_Y;
            if ((down < 0) != (y - b.y() + NUDGE_Y < 0)
                    && x - a.x() + NUDGE_X < down * (b.x() - a.x()) / (b.y() - a.y())) {
                inside = !inside;
            }
        }
        return inside;
    }

    /** How far a point can move in any direction without {@link #contains} changing. */
    public double clearance(Position point) {
        return Math.abs(distanceToOutline(point.x(), point.y()) - (filled ? 0 : REACH));
    }

    /** 0 for a point inside. */
    public double distanceTo(Position point) {
        return contains(point) ? 0 : distanceToOutline(point.x(), point.y()) - (filled ? 0 : REACH);
    }

    /**
     * Reports, in no order, each fraction of the way between two points at which {@link #contains} may change. Some may
     * lie outside 0 to 1, or be places where nothing changes.
     */
    public void forEachBoundary(Position from, Position to, DoubleConsumer fractions) {
        long dx = (long) to.x() - from.x();
        long dy = (long) to.y() - from.y();
        for (int side = 0; side < corners.size(); side++) {
            Position a = startOf(side);
            Position b = corners.get(side);
            long sideX = (long) b.x() - a.x();
            long sideY = (long) b.y() - a.y();
            // These are exact, so two polygons that share a side give the same fraction for it.
            double slant = (double) (dx * sideY - dy * sideX);
            double offset = (double) ((a.x() - from.x()) * sideY - (a.y() - from.y()) * sideX);
            if (slant != 0 && filled) {
                fractions.accept(offset / slant);
            } else if (slant != 0) {
                double width = REACH * Math.sqrt((double) (sideX * sideX + sideY * sideY));
                fractions.accept((offset - width) / slant);
                fractions.accept((offset + width) / slant);
            }
            if (!filled) {
                meetCircle(b.x() - from.x(), b.y() - from.y(), (double) dx, (double) dy, fractions);
            }
        }
    }

    private static void meetCircle(double centreX, double centreY, double dx, double dy, DoubleConsumer fractions) {
        double lengthSquared = dx * dx + dy * dy;
        double across = centreX * dy - centreY * dx;
        double discriminant = lengthSquared * REACH * REACH - across * across;
        if (discriminant > 0) {
            double along = centreX * dx + centreY * dy;
            fractions.accept((along - Math.sqrt(discriminant)) / lengthSquared);
            fractions.accept((along + Math.sqrt(discriminant)) / lengthSquared);
        }
    }

    private double distanceToOutline(double x, double y) {
        double leastSquared = Double.POSITIVE_INFINITY;
        for (int side = 0; side < corners.size(); side++) {
            Position a = startOf(side);
            double sideX = corners.get(side).x() - a.x();
            double sideY = corners.get(side).y() - a.y();
            double lengthSquared = sideX * sideX + sideY * sideY;
            double along = lengthSquared == 0 ? 0 : ((x - a.x()) * sideX + (y - a.y()) * sideY) / lengthSquared;
            along = Math.max(0, Math.min(1, along));
            double awayX = x - a.x() - along * sideX;
            double awayY = y - a.y() - along * sideY;
            leastSquared = Math.min(leastSquared, awayX * awayX + awayY * awayY);
        }
        return Math.sqrt(leastSquared);
    }

    /** Side n ends at corner n. A line's first side has no length. */
    private Position startOf(int side) {
        return corners.get(side > 0 ? side - 1 : filled ? corners.size() - 1 : 0);
    }
}
