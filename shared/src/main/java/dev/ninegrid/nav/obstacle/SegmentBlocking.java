package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a box blocks a segment. It does if the segment passes through it, or squeezes between it and a wall
 * or another box that it touches. What only touches the segment's ends does not block it.
 */
final class SegmentBlocking {
    /**
     * A stretch of the segment's line that something touches from one side.
     *
     * @param from the start of the stretch, as the dot product of the segment with the way there from its start
     */
    private record Contact(boolean onLeft, long from, long to) {
        boolean pinches(@Nullable Contact other, long segmentEnd) {
            if (other == null || other.onLeft == onLeft) {
                return false;
            }
            long first = Math.max(from, other.from);
            long last = Math.min(to, other.to);
            return first <= last && first < segmentEnd && last > 0;
        }
    }

    private SegmentBlocking() {}

    static boolean blocks(ObstacleSet set, Obstacle obstacle, long a, long b) {
        int sides = obstacle.outline.sidesOf(a, b);
        if (isOnBothSides(sides)) {
            return !obstacle.outline.isOutsideOneSide(a, b, 0);
        }
        Contact contact = contactOf(obstacle.outline, sides, a, b);
        long end = along(a, b, b);
        if (contact == null || contact.from >= end || contact.to <= 0) {
            return false;
        }
        SegmentTree walls = set.baked.boundary().edges();
        for (int wall : obstacle.wallContacts) {
            if (contact.pinches(contactOf(walls.start(wall), walls.end(wall), a, b), end)) {
                return true;
            }
        }
        for (Obstacle other : set.grid.touching(obstacle)) {
            if (contact.pinches(contactOf(other.outline, other.outline.sidesOf(a, b), a, b), end)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOnBothSides(int sides) {
        return (sides & BoxOutline.LEFT) != 0 && (sides & BoxOutline.RIGHT) != 0;
    }

    private static @Nullable Contact contactOf(BoxOutline outline, int sides, long a, long b) {
        if ((sides & BoxOutline.ON) == 0 || isOnBothSides(sides)) {
            return null;
        }
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        for (int i = 0; i < outline.size(); i++) {
            if (PlaneMath.turn(a, b, outline.vertex(i)) == 0) {
                from = Math.min(from, along(a, b, outline.vertex(i)));
                to = Math.max(to, along(a, b, outline.vertex(i)));
            }
        }
        return new Contact((sides & BoxOutline.LEFT) != 0, from, to);
    }

    private static @Nullable Contact contactOf(long wallStart, long wallEnd, long a, long b) {
        long startSide = PlaneMath.turn(a, b, wallStart);
        long endSide = PlaneMath.turn(a, b, wallEnd);
        long start = along(a, b, wallStart);
        long end = along(a, b, wallEnd);
        if (startSide == 0 && endSide == 0) {
            // The solid side of a wall is on its right.
            return new Contact(end < start, Math.min(start, end), Math.max(start, end));
        }
        if (startSide == 0) {
            return new Contact(endSide > 0, start, start);
        }
        return endSide == 0 ? new Contact(startSide > 0, end, end) : null;
    }

    private static long along(long a, long b, long point) {
        return PlaneMath.dot(x(b - a), y(b - a), x(point - a), y(point - a));
    }
}
