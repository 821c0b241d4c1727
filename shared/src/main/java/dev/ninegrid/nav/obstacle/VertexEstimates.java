package dev.ninegrid.nav.obstacle;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import java.util.Arrays;
import java.util.List;

/**
 * Lower bounds for the distance from boxes' vertices to the start, which the index does not have.
 *
 * <p>No way from the goal to the start is shorter than the bare path. So if an earlier round's path leads from the goal
 * to a box, and a vertex can be reached from there, then the rest of the way is at least as long as what is left of the
 * bare path's length.
 */
final class VertexEstimates {
    /** Covers the rounding of the point at which a path meets a box. */
    private static final double ROUNDING = 2;

    private final IntList estimatedSlots = new IntList();

    /** By slot and vertex; 0 where nothing is known. */
    private double[] bounds = new double[0];

    private int obstaclesDone;

    void reset(int slotCount) {
        while (estimatedSlots.size() > 0) {
            int first = BoxOutline.MAX_VERTICES * estimatedSlots.removeLast();
            Arrays.fill(bounds, first, first + BoxOutline.MAX_VERTICES, 0);
        }
        if (bounds.length < BoxOutline.MAX_VERTICES * slotCount) {
            bounds = new double[2 * BoxOutline.MAX_VERTICES * slotCount];
        }
        obstaclesDone = 0;
    }

    double of(Obstacle obstacle, int vertex) {
        return bounds[BoxOutline.MAX_VERTICES * obstacle.slot + vertex];
    }

    /**
     * Estimates for the obstacles that have been appended to the list since the last call.
     *
     * @param path the path that made them active, from the start to the goal
     */
    void learn(List<Obstacle> obstacles, LongList path, double bareLength, SegmentTree walls) {
        double left = bareLength;
        for (int i = path.size() - 1; i > 0; i--) {
            long from = path.get(i);
            long to = path.get(i - 1);
            double length = PlaneMath.distance(from, to);
            for (int next = obstaclesDone; next < obstacles.size(); next++) {
                Obstacle obstacle = obstacles.get(next);
                if (obstacle.outline.touches(from, to)) {
                    double entry = Math.min(obstacle.outline.entry(from, to) + ROUNDING / length, 1);
                    estimate(obstacle, PlaneMath.between(from, to, entry), left - entry * length, walls);
                }
            }
            left -= length;
        }
        obstaclesDone = obstacles.size();
    }

    private void estimate(Obstacle obstacle, long point, double left, SegmentTree walls) {
        if (!obstacle.outline.contains(point)) {
            return;
        }
        estimatedSlots.add(obstacle.slot);
        for (int vertex = 0; vertex < obstacle.outline.size(); vertex++) {
            long end = obstacle.outline.vertex(vertex);
            if (isClearOfWalls(obstacle, point, end, walls)) {
                int index = BoxOutline.MAX_VERTICES * obstacle.slot + vertex;
                bounds[index] = Math.max(bounds[index], left - PlaneMath.distance(point, end) - ROUNDING);
            }
        }
    }

    /** Inside a box, only the walls that touch it can be in the way. */
    private static boolean isClearOfWalls(Obstacle obstacle, long from, long to, SegmentTree walls) {
        for (int wall : obstacle.wallContacts) {
            long start = walls.start(wall);
            long end = walls.end(wall);
            boolean meets = PlaneMath.separates(start, end, from, to)
                    && Long.signum(PlaneMath.turn(from, to, start)) != Long.signum(PlaneMath.turn(from, to, end));
            if (meets || walls.distance(wall, from) <= ROUNDING) {
                return false;
            }
        }
        return true;
    }
}
