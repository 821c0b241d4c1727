package dev.ninegrid.nav.bake;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;

/**
 * Offsets a ring outward. The result may cross itself: it winds once more around a strip along each edge and a wedge at
 * each outer corner, so the grown wall is wherever the winding number is not zero.
 */
final class RingOffset {
    /** A right angle gets two vertices, which stand at most 8.3% farther out than a true arc. */
    private static final double WIDEST_STEP = Math.PI / 4 + 0.01;

    private RingOffset() {}

    static long[] grow(long[] ring, int distance) {
        var grown = new LongList();
        if (ring.length == 1) {
            addArc(ring[0], 1, 0, 2 * Math.PI, distance, grown);
            return grown.toArray();
        }
        for (int i = 0; i < ring.length; i++) {
            long before = ring[(i + ring.length - 1) % ring.length];
            addCorner(before, ring[i], ring[(i + 1) % ring.length], distance, grown);
        }
        return grown.toArray();
    }

    private static void addCorner(long before, long corner, long after, int distance, LongList grown) {
        int inX = x(corner) - x(before);
        int inY = y(corner) - y(before);
        int outX = x(after) - x(corner);
        int outY = y(after) - y(corner);
        double inLength = PlaneMath.length(inX, inY);
        double outLength = PlaneMath.length(outX, outY);
        double normalX = inY / inLength;
        double normalY = -inX / inLength;
        double turn = StrictMath.atan2(
                (double) PlaneMath.cross(inX, inY, outX, outY), (double) PlaneMath.dot(inX, inY, outX, outY));
        double overlap = distance * StrictMath.tan(-turn / 2);
        if (turn >= 0) {
            addArc(corner, normalX, normalY, turn, distance, grown);
        } else if (overlap < 1
                || 2 * Math.max(overlap, distance * StrictMath.sin(-turn)) <= Math.min(inLength, outLength)) {
            // Both strips cover the loop at this inner corner, and no other corner's loop meets it: leave it out.
            grown.add(turned(corner, normalX, normalY, turn / 2, PlaneMath.length(distance, overlap)));
        } else {
            grown.add(turned(corner, normalX, normalY, 0, distance));
            grown.add(corner);
            grown.add(turned(corner, normalX, normalY, turn, distance));
        }
    }

    /**
     * Approximates an arc by sides that touch it from outside, so none comes closer to the centre than the distance.
     */
    private static void addArc(long centre, double normalX, double normalY, double turn, int distance, LongList grown) {
        int steps = Math.max(1, (int) Math.ceil(turn / WIDEST_STEP));
        double step = turn / steps;
        double reach = distance / StrictMath.cos(step / 2);
        for (int i = 0; i < steps; i++) {
            grown.add(turned(centre, normalX, normalY, (i + 0.5) * step, reach));
        }
    }

    private static long turned(long centre, double normalX, double normalY, double angle, double reach) {
        double cos = reach * StrictMath.cos(angle);
        double sin = reach * StrictMath.sin(angle);
        return PlaneMath.rounded(x(centre) + normalX * cos - normalY * sin, y(centre) + normalX * sin + normalY * cos);
    }
}
