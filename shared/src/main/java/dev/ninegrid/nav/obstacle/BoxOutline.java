package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.cross;
import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;

/**
 * A box grown by a clearance, as baking grows a wall: a rectangle if the clearance is 0, and otherwise an octagon. Its
 * sides run clockwise, so that open ground is on their left, as it is for the mesh's walls. All tests are exact.
 * Immutable.
 */
public final class BoxOutline {
    static final int MAX_VERTICES = 8;

    // Bits that tell where the vertices lie, seen along a line.
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int ON = 4;

    private static final double TAN_22_5_DEGREES = Math.sqrt(2) - 1;

    final int minX;
    final int minY;
    final int maxX;
    final int maxY;
    private final long[] vertices;

    public BoxOutline(Bounds box, int clearance) {
        minX = box.minX() - clearance;
        minY = box.minY() - clearance;
        maxX = box.maxX() + clearance;
        maxY = box.maxY() + clearance;
        int bevel = clearance - (int) Math.round(clearance * TAN_22_5_DEGREES);
        vertices = bevel == 0
                ? new long[] {
                    PlaneMath.point(minX, minY),
                    PlaneMath.point(minX, maxY),
                    PlaneMath.point(maxX, maxY),
                    PlaneMath.point(maxX, minY)
                }
                : new long[] {
                    PlaneMath.point(minX, minY + bevel),
                    PlaneMath.point(minX, maxY - bevel),
                    PlaneMath.point(minX + bevel, maxY),
                    PlaneMath.point(maxX - bevel, maxY),
                    PlaneMath.point(maxX, maxY - bevel),
                    PlaneMath.point(maxX, minY + bevel),
                    PlaneMath.point(maxX - bevel, minY),
                    PlaneMath.point(minX + bevel, minY)
                };
    }

    public int size() {
        return vertices.length;
    }

    /** The index wraps round in both directions. */
    public long vertex(int index) {
        return vertices[index & (vertices.length - 1)];
    }

    /** A point strictly inside. */
    long centre() {
        return PlaneMath.point((minX + maxX) >> 1, (minY + maxY) >> 1);
    }

    /** Whether the point is inside or on the outline. */
    boolean contains(long point) {
        return x(point) >= minX
                && x(point) <= maxX
                && y(point) >= minY
                && y(point) <= maxY
                && !isOutsideOneSide(point, point, 1);
    }

    /** Whether the segment has any point in common with the box. */
    boolean touches(long a, long b) {
        if (!isNear(a, b)) {
            return false;
        }
        int sides = sidesOf(a, b);
        return sides != LEFT && sides != RIGHT && !isOutsideOneSide(a, b, 1);
    }

    /** Whether the segment passes through the inside. */
    boolean isCutBy(long a, long b) {
        return !isOutsideOneSide(a, b, 0) && (sidesOf(a, b) & (LEFT | RIGHT)) == (LEFT | RIGHT);
    }

    boolean touches(BoxOutline other) {
        return contains(other.centre()) || other.contains(centre()) || sideTouching(other) >= 0;
    }

    /** A quick test: true only if the three boxes have a point in common. */
    boolean surelyMeets(BoxOutline second, BoxOutline third) {
        long middle = PlaneMath.point(
                (Math.max(minX, Math.max(second.minX, third.minX)) + Math.min(maxX, Math.min(second.maxX, third.maxX)))
                        >> 1,
                (Math.max(minY, Math.max(second.minY, third.minY)) + Math.min(maxY, Math.min(second.maxY, third.maxY)))
                        >> 1);
        return contains(middle) && second.contains(middle) && third.contains(middle);
    }

    /** The index of a side that touches the other box, or -1. */
    int sideTouching(BoxOutline other) {
        for (int side = 0; side < vertices.length; side++) {
            if (other.touches(vertex(side), vertex(side + 1))) {
                return side;
            }
        }
        return -1;
    }

    /** A quick test against the bounding box. If it fails, the segment does not touch the outline. */
    boolean isNear(long a, long b) {
        int ax = x(a);
        int ay = y(a);
        int bx = x(b);
        int by = y(b);
        if (Math.max(ax, bx) < minX || Math.min(ax, bx) > maxX || Math.max(ay, by) < minY || Math.min(ay, by) > maxY) {
            return false;
        }
        long twiceOffset = cross(bx - ax, by - ay, minX + maxX - 2 * ax, minY + maxY - 2 * ay);
        return Math.abs(twiceOffset) <= PlaneMath.dot(Math.abs(bx - ax), Math.abs(by - ay), maxY - minY, maxX - minX);
    }

    /** A quick test: false only if the whole box is to the right of a ray. */
    boolean mayReachLeftOf(long origin, long ray) {
        int leftmostX = y(ray) > 0 ? minX : maxX;
        int leftmostY = x(ray) > 0 ? maxY : minY;
        return cross(x(ray), y(ray), leftmostX - x(origin), leftmostY - y(origin)) >= 0;
    }

    /** A bit for each vertex at which a line from the point touches the outline without entering it. */
    int tangentsFrom(long point) {
        int facing = 0;
        int facingAway = 0;
        for (int side = 0; side < vertices.length; side++) {
            long turn = PlaneMath.turn(vertices[side], vertex(side + 1), point);
            facing |= (int) (-turn >>> 63) << side;
            facingAway |= (int) (turn >>> 63) << side;
        }
        return ~(betweenSides(facing) | betweenSides(facingAway));
    }

    /** From a bit for each side, a bit for each vertex whose two sides both have theirs. */
    private int betweenSides(int sides) {
        return sides & (sides << 1 | sides >> (vertices.length - 1));
    }

    /** Where the vertices lie, seen along the line from a to b: a combination of LEFT, RIGHT and ON. */
    int sidesOf(long a, long b) {
        int sides = 0;
        for (long vertex : vertices) {
            long turn = PlaneMath.turn(a, b, vertex);
            sides |= turn > 0 ? LEFT : turn < 0 ? RIGHT : ON;
        }
        return sides;
    }

    /** Whether both points are outside the same side: strictly for a margin of 1, or possibly on it for 0. */
    boolean isOutsideOneSide(long a, long b, int margin) {
        long from = vertices[vertices.length - 1];
        for (long to : vertices) {
            if (PlaneMath.turn(from, to, a) >= margin && PlaneMath.turn(from, to, b) >= margin) {
                return true;
            }
            from = to;
        }
        return false;
    }

    /** The fraction of the way from a to b at which a segment that touches the box reaches it. */
    double entry(long a, long b) {
        double entry = 0;
        for (int side = 0; side < vertices.length; side++) {
            long before = PlaneMath.turn(vertex(side), vertex(side + 1), a);
            if (before > 0) {
                entry = Math.max(entry, (double) before / (before - PlaneMath.turn(vertex(side), vertex(side + 1), b)));
            }
        }
        return entry;
    }

    double exit(long a, long b) {
        return 1 - entry(b, a);
    }

    /** Whether a side lies on the line from a to b, and runs the same way. */
    boolean isFlushWith(long a, long b) {
        for (int side = 0; side < vertices.length; side++) {
            if (PlaneMath.turn(a, b, vertex(side)) == 0 && PlaneMath.turn(a, b, vertex(side + 1)) == 0) {
                return PlaneMath.turn(a, b, centre()) < 0;
            }
        }
        return false;
    }
}
