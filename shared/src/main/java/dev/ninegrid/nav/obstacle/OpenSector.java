package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The directions in which open ground leads away from a point: anticlockwise from one wall or side of a box to another.
 * Both are vectors from the point to the end of that edge, and both are zero if nothing touches the point.
 */
record OpenSector(long ahead, long behind) {
    private static final OpenSector ALL_ROUND = new OpenSector(0, 0);

    /** For a point on the mesh. Returns null if it has no open direction, or if it is a pinch between two sectors. */
    static @Nullable OpenSector at(ObstacleSet set, long point) {
        var limits = new ArrayList<OpenSector>();
        for (Obstacle obstacle : set.grid.around(point)) {
            if (obstacle.outline.contains(point)) {
                OpenSector outside = besideBox(obstacle.outline, point);
                if (outside.isAllRound()) {
                    return null;
                }
                limits.add(outside);
            }
        }
        OpenSector onMesh = besideWalls(set.baked.boundary().edges(), point);
        if (!onMesh.isAllRound()) {
            limits.add(onMesh);
        }
        return limits.isEmpty() ? ALL_ROUND : intersection(limits);
    }

    private static OpenSector besideBox(BoxOutline outline, long point) {
        OpenSector sector = ALL_ROUND;
        for (int side = 0; side < outline.size(); side++) {
            sector = sector.withEdge(outline.vertex(side), outline.vertex(side + 1), point);
        }
        return sector;
    }

    private static OpenSector besideWalls(SegmentTree walls, long point) {
        OpenSector[] sector = {ALL_ROUND};
        walls.forEachWithin(
                point, 1, wall -> sector[0] = sector[0].withEdge(walls.start(wall), walls.end(wall), point));
        return sector[0];
    }

    private OpenSector withEdge(long start, long end, long point) {
        return PlaneMath.isOnSegment(point, start, end)
                ? new OpenSector(point == end ? ahead : end - point, point == start ? behind : start - point)
                : this;
    }

    private static @Nullable OpenSector intersection(List<OpenSector> limits) {
        OpenSector found = null;
        for (OpenSector candidate : limits) {
            long first = candidate.ahead;
            long last = candidate.behind;
            boolean open = true;
            for (OpenSector limit : limits) {
                open &= comesBefore(limit.ahead, first, limit.behind);
                last = comesBefore(first, limit.behind, last) ? limit.behind : last;
            }
            if (open && found == null) {
                found = new OpenSector(first, last);
            } else if (open && found != null && comesBefore(found.ahead, found.ahead, first)) {
                return null;
            }
        }
        return found;
    }

    boolean isAllRound() {
        return ahead == 0;
    }

    /** The directions along both edges are included. */
    boolean contains(long direction) {
        return isAllRound() || !comesBefore(ahead, behind, direction);
    }

    /** The angle of the direction that halves the sector, in radians. */
    double middle() {
        double width = StrictMath.atan2((double) cross(ahead, behind), (double) dot(ahead, behind));
        return StrictMath.atan2(y(ahead), x(ahead)) + (width > 0 ? width : width + 2 * Math.PI) / 2;
    }

    /** Whether a comes strictly before b when turning anticlockwise from the base. */
    private static boolean comesBefore(long base, long a, long b) {
        boolean aIsEarly = isInFirstHalfTurn(base, a);
        return aIsEarly == isInFirstHalfTurn(base, b) ? cross(a, b) > 0 : aIsEarly;
    }

    private static boolean isInFirstHalfTurn(long base, long direction) {
        long cross = cross(base, direction);
        return cross > 0 || (cross == 0 && dot(base, direction) > 0);
    }

    private static long cross(long a, long b) {
        return PlaneMath.cross(x(a), y(a), x(b), y(b));
    }

    private static long dot(long a, long b) {
        return PlaneMath.dot(x(a), y(a), x(b), y(b));
    }
}
