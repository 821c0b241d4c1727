package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lists the boxes that may be visible from a point, and leaves out most of those that other boxes hide. It sweeps
 * outward through each quadrant in strips, and keeps the ranges of slopes that are not in shadow yet.
 */
final class ShadowCaster {
    /** Widens the view, so that rounding loses nothing on its border. */
    private static final double MARGIN = 1e-9;

    private static final double MIN_RANGE = 1e-12;

    private final List<Obstacle> found = new ArrayList<>();

    /** Boxes whose shadows begin beyond the strips that have been swept. */
    private final List<Obstacle> casting = new ArrayList<>();

    /** By slot: a bit for each quadrant in which the box was found. */
    private byte[] quadrants = new byte[0];

    /** The lit ranges of slopes, as pairs of a low and a high end. */
    private double[] lit = new double[16];

    private int litEnd;
    private long root;

    // The direction of the current quadrant's axis.
    private int axisX;
    private int axisY;

    /**
     * Looks between two rays that are less than 180 degrees apart, or all round if they are zero. The next call
     * overwrites the result.
     */
    List<Obstacle> cast(ObstacleSet set, long from, long right, long left) {
        found.forEach(obstacle -> quadrants[obstacle.slot] = 0);
        found.clear();
        if (quadrants.length < set.slotCount()) {
            quadrants = new byte[2 * set.slotCount()];
        }
        root = from;
        axisX = 1;
        axisY = 0;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            lit[0] = -1 - MARGIN;
            lit[1] = 1 + MARGIN;
            litEnd = 2;
            keepLeftOf(right);
            keepLeftOf(-left);
            if (lit[0] < lit[1]) {
                sweep(set, 1 << quadrant);
            }
            int turned = axisX;
            axisX = -axisY;
            axisY = turned;
        }
        return found;
    }

    private void keepLeftOf(long ray) {
        double along = along(ray);
        double across = across(ray);
        if (along > 0) {
            lit[0] = Math.max(lit[0], across / along - MARGIN);
        } else if (along < 0) {
            lit[1] = Math.min(lit[1], across / along + MARGIN);
        } else if (across > 0) {
            lit[1] = Double.NEGATIVE_INFINITY;
        }
    }

    private void sweep(ObstacleSet set, int quadrantBit) {
        Bounds map = set.baked.bounds();
        double end = Math.max(
                along(PlaneMath.point(map.minX(), map.minY()) - root),
                along(PlaneMath.point(map.maxX(), map.maxY()) - root));
        casting.clear();
        int step = set.grid.cellSize();
        for (int near = 0; near <= end && litEnd > 0; near += step) {
            int far = near + step;
            for (int i = 0; i < litEnd; i += 2) {
                long one = pointAt(near, (int) Math.min(lit[i] * near, lit[i] * far) - 1);
                long other = pointAt(far, (int) Math.max(lit[i + 1] * near, lit[i + 1] * far) + 1);
                set.grid.forEachIn(
                        Math.min(x(one), x(other)),
                        Math.min(y(one), y(other)),
                        Math.max(x(one), x(other)),
                        Math.max(y(one), y(other)),
                        obstacle -> add(obstacle, quadrantBit));
            }
            casting.removeIf(obstacle -> castShadow(obstacle.outline, far));
        }
    }

    private void add(Obstacle obstacle, int quadrantBit) {
        if (quadrants[obstacle.slot] == 0) {
            found.add(obstacle);
        }
        if ((quadrants[obstacle.slot] & quadrantBit) == 0) {
            quadrants[obstacle.slot] = (byte) (quadrants[obstacle.slot] | quadrantBit);
            casting.add(obstacle);
        }
    }

    /** Returns false, and casts nothing yet, if the box reaches beyond the swept distance. */
    private boolean castShadow(BoxOutline outline, int swept) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < outline.size(); i++) {
            long vertex = outline.vertex(i) - root;
            long next = outline.vertex(i + 1) - root;
            if (along(vertex) > swept) {
                return false;
            }
            if (along(vertex) > 0) {
                low = Math.min(low, across(vertex) / along(vertex));
                high = Math.max(high, across(vertex) / along(vertex));
            }
            if (along(vertex) > 0 != along(next) > 0) {
                // This side passes beside the root, so the shadow has no end in that direction.
                long turn = PlaneMath.cross(x(vertex), y(vertex), x(next), y(next));
                long beside = along(vertex) > 0 ? turn : -turn;
                high = beside > 0 ? Double.POSITIVE_INFINITY : high;
                low = beside < 0 ? Double.NEGATIVE_INFINITY : low;
            }
        }
        if (low < high) {
            darken(low, high);
        }
        return true;
    }

    private void darken(double low, double high) {
        for (int i = litEnd - 2; i >= 0; i -= 2) {
            double from = lit[i];
            double to = lit[i + 1];
            if (from < high && to > low) {
                litEnd -= 2;
                lit[i] = lit[litEnd];
                lit[i + 1] = lit[litEnd + 1];
                light(from, low);
                light(high, to);
            }
        }
    }

    private void light(double from, double to) {
        if (to - from > MIN_RANGE) {
            if (litEnd == lit.length) {
                lit = Arrays.copyOf(lit, 2 * litEnd);
            }
            lit[litEnd++] = from;
            lit[litEnd++] = to;
        }
    }

    private double along(long vector) {
        return (double) PlaneMath.dot(axisX, axisY, x(vector), y(vector));
    }

    private double across(long vector) {
        return (double) PlaneMath.cross(axisX, axisY, x(vector), y(vector));
    }

    private long pointAt(int along, int across) {
        return root + PlaneMath.point(along * axisX - across * axisY, along * axisY + across * axisX);
    }
}
