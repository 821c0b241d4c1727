package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.PolygonLocator;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/**
 * Finds the open point that is nearest to a target and meets a condition. Such a point lies on a wall or on a side of a
 * box, so the search tries the uncovered stretches of those edges, nearest first, within a radius that doubles.
 */
final class NearestPointSearch {
    /** How much farther a unit is moved out of a box, so that it stays on its own side of the walls. */
    private static final int MAX_DETOUR = 4 * Position.PER_TILE;

    /** A point that is nearer by less than this does not replace an earlier one. */
    private static final double ROUNDING = 0.5;

    private static final double MIN_STRETCH = 1e-6;

    /** A part of the edge from a to b, as fractions of the edge, with the fraction that is nearest to the target. */
    private record Stretch(long a, long b, double from, double to, double nearest, double distance) {
        long point() {
            return PlaneMath.between(a, b, nearest);
        }

        /** Below 0 or above 1 for a point past the edge's ends. */
        double fractionOf(long point) {
            return (double) PlaneMath.dot(x(point - a), y(point - a), x(b - a), y(b - a))
                    / PlaneMath.squaredDistance(a, b);
        }
    }

    private record Interval(double from, double to) {}

    private final ObstacleSet set;
    private final long target;

    /** The only region of the mesh to look in, or NONE for all. */
    private final int region;

    private final Comparator<Stretch> order;
    private final List<Stretch> stretches = new ArrayList<>();

    /** Of points that are equally near the target, the search takes the one nearest to {@code preferred}. */
    private NearestPointSearch(ObstacleSet set, long target, int region, long preferred) {
        this.set = set;
        this.target = target;
        this.region = region;
        order = Comparator.<Stretch>comparingLong(stretch -> Math.round(stretch.distance * 16))
                .thenComparingLong(stretch -> PlaneMath.squaredDistance(stretch.point(), preferred))
                .thenComparingLong(Stretch::point);
    }

    /** The nearest point to which a unit can walk from an open point, for a target to which it cannot. */
    static long reachable(ObstacleSet set, long from, long target) {
        long enclosure = set.enclosureOf(from);
        return new NearestPointSearch(set, target, set.baked.locator().regionAt(from), from)
                .find(PlaneMath.distance(from, target), point -> set.enclosureOf(point) == enclosure)
                .orElse(from);
    }

    /**
     * Where a unit goes from a point of the mesh that boxes cover. It stays in its region unless all of that is
     * covered, and is not moved across a wall if there is another way out close by.
     */
    static long wayOut(ObstacleSet set, long covered) {
        Bounds map = set.baked.bounds();
        double anywhere = PlaneMath.length(map.width(), map.height());
        var inRegion = new NearestPointSearch(set, covered, set.baked.locator().regionAt(covered), covered);
        OptionalLong nearest = inRegion.find(anywhere, point -> true);
        if (nearest.isEmpty()) {
            return new NearestPointSearch(set, covered, HalfEdgeMesh.NONE, covered)
                    .find(anywhere, point -> true)
                    .orElse(covered);
        }
        LongPredicate onOwnSide = point -> !set.baked.wallEdges().cross(covered, point);
        long point = nearest.getAsLong();
        return onOwnSide.test(point)
                ? point
                : inRegion.find(PlaneMath.distance(covered, point) + MAX_DETOUR, onOwnSide)
                        .orElse(point);
    }

    private OptionalLong find(double limit, LongPredicate condition) {
        OptionalLong best = OptionalLong.empty();
        double toBeat = limit;
        double tried = -1;
        for (double radius = 2 * Position.PER_TILE; tried < toBeat; radius *= 2) {
            collect(tried, Math.min(radius, toBeat));
            stretches.sort(order);
            for (Stretch stretch : stretches) {
                OptionalLong point = stretch.distance <= toBeat ? openPointOf(stretch) : OptionalLong.empty();
                if (point.isPresent()) {
                    double distance = PlaneMath.distance(point.getAsLong(), target);
                    if (distance <= toBeat && condition.test(point.getAsLong())) {
                        best = point;
                        toBeat = distance - ROUNDING;
                    }
                }
            }
            tried = radius;
        }
        return best;
    }

    private void collect(double beyond, double within) {
        stretches.clear();
        SegmentTree walls = set.baked.boundary().edges();
        walls.forEachWithin(target, within, wall -> {
            if (region == HalfEdgeMesh.NONE || set.baked.boundary().regionOf(wall) == region) {
                addUncovered(walls.start(wall), walls.end(wall));
            }
        });
        int reach = (int) Math.ceil(within);
        set.grid.forEachIn(x(target) - reach, y(target) - reach, x(target) + reach, y(target) + reach, obstacle -> {
            for (int side = 0; side < obstacle.outline.size(); side++) {
                addUncovered(obstacle.outline.vertex(side), obstacle.outline.vertex(side + 1));
            }
        });
        stretches.removeIf(stretch -> stretch.distance <= beyond || stretch.distance > within);
    }

    private void addUncovered(long a, long b) {
        var covered = new ArrayList<Interval>();
        boolean hidden = set.grid.anyAlong(a, b, obstacle -> {
            BoxOutline outline = obstacle.outline;
            if (!outline.touches(a, b) || outline.isFlushWith(a, b)) {
                return false;
            }
            covered.add(new Interval(outline.entry(a, b), outline.exit(a, b)));
            return outline.contains(a) && outline.contains(b);
        });
        if (hidden) {
            return;
        }
        covered.sort(Comparator.comparingDouble(Interval::from));
        double from = 0;
        for (Interval interval : covered) {
            addStretch(a, b, from, interval.from);
            from = Math.max(from, interval.to);
        }
        addStretch(a, b, from, 1);
    }

    private void addStretch(long a, long b, double from, double to) {
        if ((to - from) * PlaneMath.distance(a, b) > MIN_STRETCH) {
            double nearest = Math.max(from, Math.min(to, PlaneMath.project(target, a, b)));
            double distance = PlaneMath.length(x(a - target) + nearest * x(b - a), y(a - target) + nearest * y(b - a));
            stretches.add(new Stretch(a, b, from, to, nearest, distance));
        }
    }

    /** The tip of a thin wedge may contain no integer point. The search then moves along the stretch, away from it. */
    private OptionalLong openPointOf(Stretch stretch) {
        OptionalLong point = openPointBeside(stretch, stretch.nearest);
        double toMiddle = (stretch.from + stretch.to) / 2 - stretch.nearest;
        for (double step = 2 / PlaneMath.distance(stretch.a, stretch.b);
                point.isEmpty() && step < Math.abs(toMiddle);
                step *= 2) {
            point = openPointBeside(stretch, stretch.nearest + Math.copySign(step, toMiddle));
        }
        return point;
    }

    private OptionalLong openPointBeside(Stretch stretch, double fraction) {
        PolygonLocator locator = set.baked.locator();
        long centre = PlaneMath.between(stretch.a, stretch.b, fraction);
        OptionalLong best = OptionalLong.empty();
        long least = Long.MAX_VALUE;
        for (int dx = -1; dx <= 1; dx++) {
            for (int dy = -1; dy <= 1; dy++) {
                long point = centre + PlaneMath.point(dx, dy);
                long distance = PlaneMath.squaredDistance(point, target);
                double along = stretch.fractionOf(point);
                if (distance < least
                        && along >= stretch.from
                        && along <= stretch.to
                        && PlaneMath.turn(stretch.a, stretch.b, point) >= 0
                        && (region == HalfEdgeMesh.NONE || locator.regionAt(point) == region)
                        && set.isOpen(point)) {
                    least = distance;
                    best = OptionalLong.of(point);
                }
            }
        }
        return best;
    }
}
