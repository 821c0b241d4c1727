package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Position;

/** Tests against the walls and boxes as they were drawn, before they were grown by a unit's radius. */
public final class UninflatedGeometry {
    private UninflatedGeometry() {}

    /** Whether the point is on the map, and neither in nor on a wall or a box. */
    public static boolean contains(ObstacleSet set, long point) {
        return !touchesBox(set, point, point) && isOutsideWalls(set.baked.wallEdges(), point);
    }

    /** Whether a point of open floor is as near to a standing unit as the tip of a square corner can be. */
    public static boolean isWithinTouch(ObstacleSet set, long unit, long point) {
        return PlaneMath.distance(unit, point) <= Math.sqrt(2) * set.baked.clearance() + MeshBoundary.TOLERANCE
                && !set.baked.wallEdges().cross(unit, point)
                && !touchesBox(set, unit, point);
    }

    private static boolean touchesBox(ObstacleSet set, long a, long b) {
        return set.grid.anyAlong(a, b, obstacle -> new BoxOutline(obstacle.box, 0).touches(a, b));
    }

    /** The map's edge winds once clockwise around open floor, and each wall winds anticlockwise around its inside. */
    private static boolean isOutsideWalls(SegmentTree walls, long point) {
        var near = new IntList();
        walls.findAlong(point, PlaneMath.point(Position.LIMIT, y(point)), 0, near);
        int winding = 0;
        for (int i = 0; i < near.size(); i++) {
            long start = walls.start(near.get(i));
            long end = walls.end(near.get(i));
            if (PlaneMath.isOnSegment(point, start, end)) {
                return false;
            }
            int direction = (y(end) > y(point) ? 1 : 0) - (y(start) > y(point) ? 1 : 0);
            if (direction == Long.signum(PlaneMath.turn(start, end, point))) {
                winding += direction;
            }
        }
        return winding == -1;
    }
}
