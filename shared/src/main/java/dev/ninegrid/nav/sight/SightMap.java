package dev.ninegrid.nav.sight;

import dev.ninegrid.nav.geometry.HilbertOrder;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.List;

/** A spatial index of the walls of one map that block sight. All that lies outside the map blocks too. Immutable. */
public final class SightMap {
    private static final int BEYOND_THE_WORLD = Position.LIMIT + Position.PER_TILE;

    private final Bounds bounds;
    private final Wall[] walls;
    private final SegmentTree boxes;

    private static final class Wall {
        final long[] points;
        final boolean filled;

        Wall(Shape shape) {
            points = ShapeConversions.points(shape);
            filled = shape instanceof Shape.Polygon;
        }

        /** The least corner of its bounding box for -1, or the greatest for 1, with room for a ray's rounding. */
        long corner(int sign) {
            int x = Integer.MIN_VALUE;
            int y = Integer.MIN_VALUE;
            for (long point : points) {
                x = Math.max(x, sign * PlaneMath.x(point));
                y = Math.max(y, sign * PlaneMath.y(point));
            }
            return PlaneMath.point(sign * (x + Ray.TOLERANCE), sign * (y + Ray.TOLERANCE));
        }
    }

    public SightMap(Bounds bounds, List<Shape> opaqueWalls) {
        this.bounds = bounds;
        walls = nearbyTogether(opaqueWalls.stream()
                .filter(shape -> shape.points().size() > 1)
                .map(Wall::new)
                .toArray(Wall[]::new));
        boxes = SegmentTree.ofBoxes(corners(walls, -1), corners(walls, 1));
    }

    private static long[] corners(Wall[] walls, int sign) {
        return Arrays.stream(walls).mapToLong(wall -> wall.corner(sign)).toArray();
    }

    private static Wall[] nearbyTogether(Wall[] walls) {
        int[] curveIndexes = HilbertOrder.indexes(corners(walls, -1));
        long[] keys = new long[walls.length];
        Arrays.setAll(keys, i -> (long) curveIndexes[i] << 32 | i);
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToObj(key -> walls[(int) key]).toArray(Wall[]::new);
    }

    /**
     * Whether no wall and no obstacle lies between two points. An obstacle that contains either point does not count,
     * so that a tower can see and a door can be seen.
     */
    public boolean canSee(Position from, Position to, List<Bounds> obstacles) {
        var ray = new Ray(from, to);
        test(ray);
        for (Bounds box : obstacles) {
            if (!isInside(from, box) && !isInside(to, box)) {
                ray.test(box);
            }
        }
        return !ray.isBlocked();
    }

    /** Tests a ray against the map's walls and its edge. */
    public void test(Ray ray) {
        Position first = ray.first();
        Position last = ray.last();
        var near = new IntList();
        boxes.findAlong(PlaneMath.point(first), PlaneMath.point(last), 0, near);
        for (int i = 0; i < near.size(); i++) {
            Wall wall = walls[near.get(i)];
            ray.test(wall.points, wall.filled);
        }
        if (!isInside(first, bounds) || !isInside(last, bounds)) {
            int far = BEYOND_THE_WORLD;
            ray.test(new Bounds(-far, -far, far, bounds.minY()));
            ray.test(new Bounds(-far, bounds.maxY(), far, far));
            ray.test(new Bounds(-far, -far, bounds.minX(), far));
            ray.test(new Bounds(bounds.maxX(), -far, far, far));
        }
    }

    /** A point on the outline, or rounded to just within it, is not inside. */
    private static boolean isInside(Position point, Bounds box) {
        return point.x() > box.minX() + Ray.TOLERANCE
                && point.x() < box.maxX() - Ray.TOLERANCE
                && point.y() > box.minY() + Ray.TOLERANCE
                && point.y() < box.maxY() - Ray.TOLERANCE;
    }
}
