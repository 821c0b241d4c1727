package dev.ninegrid.nav.search;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;

/**
 * Traces the path of a unit that holds a heading and slides along walls. It only ever moves from a polygon to its
 * neighbour, so it cannot pass through a wall. Each object traces one path.
 */
public final class WallSlide {
    /** A wall met within 15 degrees of head on stops the unit. */
    public static final double MIN_SLANT = 0.26;

    /** A shorter path is only rounding error, and would make a blocked unit jitter. */
    public static final int MIN_PROGRESS = 10;

    public static final int MAX_STEPS = 2_000;
    private static final double TOLERANCE = 1e-9;

    private final BakedMesh baked;
    private final HalfEdgeMesh mesh;
    private final double headingX;
    private final double headingY;
    private final List<Position> path = new ArrayList<>();
    private double remaining;
    private int steps;
    private int polygon;
    private double x;
    private double y;
    private long lastWaypoint;

    public WallSlide(BakedMesh baked, int heading, int distance) {
        this.baked = baked;
        mesh = baked.mesh();
        headingX = StrictMath.cos(Math.toRadians(heading));
        headingY = StrictMath.sin(Math.toRadians(heading));
        remaining = distance;
    }

    public List<Position> from(long origin) {
        lastWaypoint = baked.locator().polygonAt(origin) == HalfEdgeMesh.NONE
                ? baked.boundary().entryPoint(origin)
                : origin;
        polygon = baked.locator().polygonAt(lastWaypoint);
        if (polygon == HalfEdgeMesh.NONE) {
            return List.of();
        }
        if (PlaneMath.distance(origin, lastWaypoint) > MeshBoundary.TOLERANCE) {
            path.add(PlaneMath.position(lastWaypoint));
        }
        x = PlaneMath.x(lastWaypoint);
        y = PlaneMath.y(lastWaypoint);
        boolean free = true;
        while (free) {
            int wall = crossOpenGround();
            free = addWaypoint() && wall != HalfEdgeMesh.NONE && followWall(wall);
        }
        return PlaneMath.distance(origin, lastWaypoint) < MIN_PROGRESS ? List.of() : path;
    }

    /** Moves along the heading, and returns the wall edge that it hits, or NONE once the distance is used up. */
    private int crossOpenGround() {
        while (steps++ < MAX_STEPS) {
            int exit = HalfEdgeMesh.NONE;
            double reach = remaining;
            for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
                if (blocks(edge)) {
                    // At a corner, open ground is tried before the wall.
                    double distance = distanceTo(edge) + (mesh.twin(edge) == HalfEdgeMesh.NONE ? TOLERANCE : 0);
                    if (distance < reach) {
                        reach = distance;
                        exit = edge;
                    }
                }
            }
            move(headingX, headingY, reach);
            if (exit == HalfEdgeMesh.NONE || mesh.twin(exit) == HalfEdgeMesh.NONE) {
                return exit;
            }
            polygon = mesh.polygon(mesh.twin(exit));
        }
        return HalfEdgeMesh.NONE;
    }

    /** Slides along the wall, and returns whether it has passed an outer corner and can follow the heading again. */
    private boolean followWall(int first) {
        boolean forward = slant(first) > 0;
        int wall = first;
        while (steps++ < MAX_STEPS && (forward ? slant(wall) : -slant(wall)) >= MIN_SLANT) {
            long corner = forward ? mesh.end(wall) : mesh.start(wall);
            double dx = PlaneMath.x(corner) - x;
            double dy = PlaneMath.y(corner) - y;
            double length = PlaneMath.length(dx, dy);
            if (length > 0) {
                move(dx / length, dy / length, Math.min(length, remaining));
            }
            if (!addWaypoint() || remaining <= 0) {
                return false;
            }
            int next = forward ? mesh.nextWall(wall) : mesh.previousWall(wall);
            polygon = mesh.polygon(next);
            if (!blocks(next)) {
                return forward ? isOuterCorner(wall, next) : isOuterCorner(next, wall);
            }
            wall = next;
        }
        return false;
    }

    private boolean isOuterCorner(int wall, int nextWall) {
        return PlaneMath.turn(mesh.start(wall), mesh.end(wall), mesh.end(nextWall)) < 0;
    }

    private boolean blocks(int edge) {
        return inward(edge, headingX, headingY) < -TOLERANCE;
    }

    private double distanceTo(int edge) {
        return Math.max(0, inward(edge, x - mesh.x(edge), y - mesh.y(edge)) / -inward(edge, headingX, headingY));
    }

    /** How far a vector leads from an edge into its polygon. */
    private double inward(int edge, double dx, double dy) {
        return along(edge, dy, -dx);
    }

    private double slant(int wall) {
        return along(wall, headingX, headingY);
    }

    private double along(int edge, double dx, double dy) {
        double edgeX = mesh.x(mesh.next(edge)) - mesh.x(edge);
        double edgeY = mesh.y(mesh.next(edge)) - mesh.y(edge);
        return (edgeX * dx + edgeY * dy) / PlaneMath.length(edgeX, edgeY);
    }

    private void move(double dx, double dy, double distance) {
        x += dx * distance;
        y += dy * distance;
        remaining -= distance;
    }

    /**
     * Adds the nearest integer point on this side of the walls. Returns false in the tip of a wedge that contains none.
     */
    private boolean addWaypoint() {
        long best = lastWaypoint;
        double least = Double.MAX_VALUE;
        for (long column = Math.round(x) - 1; column <= Math.round(x) + 1; column++) {
            for (long row = Math.round(y) - 1; row <= Math.round(y) + 1; row++) {
                double distance = PlaneMath.length(column - x, row - y);
                if (distance < least && isNearGround((int) column, (int) row)) {
                    least = distance;
                    best = PlaneMath.point((int) column, (int) row);
                }
            }
        }
        if (best != lastWaypoint) {
            lastWaypoint = best;
            path.add(PlaneMath.position(best));
        }
        return least < Double.MAX_VALUE;
    }

    private boolean isNearGround(int column, int row) {
        boolean near = mesh.side(polygon, column, row) >= 0;
        for (int edge = mesh.firstEdge(polygon); !near && edge < mesh.firstEdge(polygon + 1); edge++) {
            near = mesh.twin(edge) != HalfEdgeMesh.NONE && mesh.side(mesh.polygon(mesh.twin(edge)), column, row) >= 0;
        }
        return near && baked.locator().polygonAt(PlaneMath.point(column, row)) != HalfEdgeMesh.NONE;
    }
}
