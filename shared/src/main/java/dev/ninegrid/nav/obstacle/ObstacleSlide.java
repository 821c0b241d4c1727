package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.search.WallSlide;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;

/**
 * Traces the path of a unit that holds a heading among boxes, by the rules of {@link WallSlide}. It moves from one open
 * integer point to the next, and stops at every edge and vertex that it meets. Each object traces one path.
 */
public final class ObstacleSlide {
    /** Makes a vertex count as met before an edge that passes through it. */
    private static final double TIE = 1e-12;

    private final ObstacleSet set;
    private final double headingX;
    private final double headingY;
    private final LongList waypoints = new LongList();
    private double remaining;
    private long at;

    /** The point that the unit is moving towards. */
    private long aim;

    /** 1 or -1 while the unit slides with or against the direction of an edge, and 0 on open ground. */
    private int sliding;

    /** Whether the unit has hit an edge between its ends. It may then be beside that edge by a rounding error. */
    private boolean hasHitEdge;

    // The first thing on the way to the aim, and its fraction of the way. Start and end are equal for a vertex.
    private double hitFraction;
    private long hitStart;
    private long hitEnd;

    private ObstacleSlide(ObstacleSet set, int heading, int distance) {
        this.set = set;
        headingX = StrictMath.cos(Math.toRadians(heading));
        headingY = StrictMath.sin(Math.toRadians(heading));
        remaining = distance;
    }

    /** A slide that touches no box is the same as on the bare mesh, so distant boxes never change the result. */
    public static List<Position> trace(ObstacleSet set, long origin, int heading, int distance) {
        List<Position> bare = new WallSlide(set.baked, heading, distance).from(origin);
        boolean touched = set.touches(origin);
        long from = origin;
        for (int i = 0; i < bare.size() && !touched && set.size() > 0; i++) {
            long to = PlaneMath.point(bare.get(i));
            touched = set.touches(from, to);
            from = to;
        }
        return touched ? new ObstacleSlide(set, heading, distance).from(origin) : bare;
    }

    private List<Position> from(long origin) {
        at = set.entryPoint(origin);
        if (!set.isOpen(at)) {
            return List.of();
        }
        waypoints.add(at);
        int steps = 0;
        while (steps < WallSlide.MAX_STEPS && remaining >= 1 && chooseAim() && advance()) {
            steps++;
        }
        if (PlaneMath.distance(origin, at) < WallSlide.MIN_PROGRESS) {
            return List.of();
        }
        var path = new ArrayList<Position>();
        int first = PlaneMath.distance(origin, waypoints.get(0)) > MeshBoundary.TOLERANCE ? 0 : 1;
        for (int i = first; i < waypoints.size(); i++) {
            path.add(PlaneMath.position(waypoints.get(i)));
        }
        return path;
    }

    /** Returns false in a corner, or at an edge that is met nearly head on. */
    private boolean chooseAim() {
        OpenSector sector = OpenSector.at(set, at);
        if (sector == null) {
            return false;
        }
        if (hasHitEdge && aim != at && sector.contains(aim - at)) {
            return true;
        }
        double reach = remaining + Position.PER_TILE;
        long straightOn = PlaneMath.rounded(headingX * reach, headingY * reach);
        if (sector.contains(straightOn)) {
            sliding = 0;
            aim = at + straightOn;
            return true;
        }
        sliding = slant(sector.ahead()) >= slant(sector.behind()) ? 1 : -1;
        long edge = sliding > 0 ? sector.ahead() : sector.behind();
        aim = at + edge;
        return slant(edge) >= WallSlide.MIN_SLANT;
    }

    /** Moves to the first thing on the way to the aim, and returns whether the unit may go on from there. */
    private boolean advance() {
        findFirstHit();
        double reachable = remaining / PlaneMath.distance(at, aim);
        hasHitEdge = hitStart != hitEnd;
        if (reachable < hitFraction || (!hasHitEdge && !set.isOpen(hitStart))) {
            moveNear(Math.min(reachable, hitFraction));
            return false;
        }
        if (!hasHitEdge) {
            moveTo(hitStart);
            return true;
        }
        if (!moveNear(hitFraction)) {
            return false;
        }
        double slant = slant(hitEnd - hitStart);
        if (sliding == 0) {
            sliding = slant > 0 ? 1 : -1;
        }
        aim = sliding > 0 ? hitEnd : hitStart;
        return sliding * slant >= WallSlide.MIN_SLANT;
    }

    private void findFirstHit() {
        hitFraction = 1;
        hitStart = aim;
        hitEnd = aim;
        SegmentTree walls = set.baked.boundary().edges();
        var near = new IntList();
        walls.findAlong(at, aim, 0, near);
        for (int i = 0; i < near.size(); i++) {
            testEdge(walls.start(near.get(i)), walls.end(near.get(i)));
        }
        set.grid.anyAlong(at, aim, obstacle -> {
            for (int side = 0; side < obstacle.outline.size(); side++) {
                testEdge(obstacle.outline.vertex(side), obstacle.outline.vertex(side + 1));
            }
            return false;
        });
    }

    private void testEdge(long start, long end) {
        long before = PlaneMath.turn(start, end, at);
        long after = PlaneMath.turn(start, end, aim);
        if (start != at && PlaneMath.isOnSegment(start, at, aim)) {
            offerHit(PlaneMath.project(start, at, aim), start, start);
        } else if (before >= 0 && after < 0 && PlaneMath.separates(at, aim, start, end)) {
            offerHit((double) before / (before - after) + TIE, start, end);
        }
    }

    private void offerHit(double fraction, long start, long end) {
        if (fraction < hitFraction) {
            hitFraction = fraction;
            hitStart = start;
            hitEnd = end;
        }
    }

    /**
     * Moves to the integer point nearest to a fraction of the way to the aim. The tip of a thin wedge may contain none;
     * the unit then stops short of it, and false is returned.
     */
    private boolean moveNear(double fraction) {
        if (tryMoveNear(fraction)) {
            return true;
        }
        double back = 2 / PlaneMath.distance(at, aim);
        while (back < fraction && !tryMoveNear(fraction - back)) {
            back *= 2;
        }
        return false;
    }

    private boolean tryMoveNear(double fraction) {
        double x = x(at) + fraction * x(aim - at);
        double y = y(at) + fraction * y(aim - at);
        long centre = PlaneMath.rounded(x, y);
        long best = centre;
        double least = Double.MAX_VALUE;
        for (int i = 0; i < 9; i++) {
            // The centre comes first, since it is the nearest and usually open.
            long point = centre + PlaneMath.point((i + 1) % 3 - 1, (i / 3 + 1) % 3 - 1);
            double distance = PlaneMath.length(x(point) - x, y(point) - y);
            if (distance < least && set.isClear(at, point)) {
                least = distance;
                best = point;
            }
        }
        if (least == Double.MAX_VALUE) {
            return false;
        }
        moveTo(best);
        return true;
    }

    private void moveTo(long point) {
        if (point != at) {
            remaining -= PlaneMath.distance(at, point);
            if (waypoints.size() > 1 && PlaneMath.isOnSegment(at, waypoints.get(waypoints.size() - 2), point)) {
                waypoints.removeLast();
            }
            waypoints.add(point);
            at = point;
        }
    }

    /** The cosine of the angle between the heading and a vector. */
    private double slant(long vector) {
        return (x(vector) * headingX + y(vector) * headingY) / PlaneMath.length(x(vector), y(vector));
    }
}
