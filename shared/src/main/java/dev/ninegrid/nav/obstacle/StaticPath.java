package dev.ninegrid.nav.obstacle;

import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;

/**
 * The shortest path on the bare mesh, which a search among obstacles begins with. A detour that rejoins it between the
 * start and the first obstacle needs no further search, because nothing can be shorter from there.
 */
final class StaticPath {
    static final int NOT_ON_PATH = -1;

    private final LongList points = new LongList();

    /** How many points, from the start on, are joined by legs that touch no active obstacle. */
    private int clearPoints;

    void set(LongList path) {
        points.clear();
        for (int i = 0; i < path.size(); i++) {
            points.add(path.get(i));
        }
        clearPoints = points.size();
    }

    /** Call this when obstacles have become active. */
    void findClearPart(ActiveObstacles active) {
        int count = 1;
        while (count < clearPoints && !active.touches(points.get(count - 1), points.get(count))) {
            count++;
        }
        clearPoints = count;
    }

    /** Whether more corners are clear of obstacles at the goal's end than at the start's. */
    boolean isClearerAtGoal(ActiveObstacles active) {
        int last = points.size() - 1;
        for (int i = last; i > last - clearPoints; i--) {
            if (i == 0 || active.touches(points.get(i - 1), points.get(i))) {
                return false;
            }
        }
        return true;
    }

    void reverse() {
        points.reverse();
        clearPoints = points.size();
    }

    /** The index of a corner in the clear part, or {@link #NOT_ON_PATH}. */
    int indexOf(long corner) {
        for (int i = clearPoints - 1; i > 0; i--) {
            if (points.get(i) == corner) {
                return i;
            }
        }
        return NOT_ON_PATH;
    }

    double lengthUpTo(int index) {
        double length = 0;
        for (int i = 1; i <= index; i++) {
            length += PlaneMath.distance(points.get(i - 1), points.get(i));
        }
        return length;
    }

    void addPointsBefore(int index, LongList path) {
        for (int i = 0; i < index; i++) {
            path.add(points.get(i));
        }
    }
}
