package dev.ninegrid.nav.geometry;

import dev.ninegrid.world.Position;

/** Exact arithmetic on integer points in the plane. A point is packed into one long, which sorts by x and then by y. Packed points can be added, subtracted and negated as vectors. */
public final class PlaneMath {
    private PlaneMath() {}

    /** Positive where b points to the left of a. */
    public static long cross(int ax, int ay, int bx, int by) {
        return (long) ax * by - (long) ay * bx;
    }

    public static long dot(int ax, int ay, int bx, int by) {
        return (long) ax * bx + (long) ay * by;
    }

    /** Positive where the path from a through b to c turns left. */
    public static long turn(long a, long b, long c) {
        return cross(x(b) - x(a), y(b) - y(a), x(c) - x(b), y(c) - y(b));
    }

    /** Whether c and d lie on opposite sides of the line through a and b, and neither on it. */
    public static boolean separates(long a, long b, long c, long d) {
        return Long.signum(turn(a, b, c)) * Long.signum(turn(a, b, d)) < 0;
    }

    /** Whether p lies on the segment from a to b, its ends included. */
    public static boolean isOnSegment(long p, long a, long b) {
        return turn(a, b, p) == 0 && p >= Math.min(a, b) && p <= Math.max(a, b);
    }

    public static double length(double dx, double dy) {
        return Math.sqrt(dx * dx + dy * dy);
    }

    public static double distance(long a, long b) {
        return length(x(b) - x(a), y(b) - y(a));
    }

    public static long squaredDistance(long a, long b) {
        return dot(x(b) - x(a), y(b) - y(a), x(b) - x(a), y(b) - y(a));
    }

    /** How far along the segment from a to b its nearest point to p lies, from 0 to 1. */
    public static double project(long p, long a, long b) {
        int dx = x(b) - x(a);
        int dy = y(b) - y(a);
        long along = dot(x(p) - x(a), y(p) - y(a), dx, dy);
        return along <= 0 ? 0 : Math.min(1, (double) along / dot(dx, dy, dx, dy));
    }

    static double distanceToSegment(long p, long a, long b) {
        double share = project(p, a, b);
        return length(x(a) + share * (x(b) - x(a)) - x(p), y(a) + share * (y(b) - y(a)) - y(p));
    }

    public static long between(long a, long b, double share) {
        return rounded(x(a) + share * (x(b) - x(a)), y(a) + share * (y(b) - y(a)));
    }

    public static long point(int x, int y) {
        return ((long) x << 32) + y;
    }

    public static long point(Position position) {
        return point(position.x(), position.y());
    }

    /** Packs a position, after limiting its coordinates to those that a world can have. */
    public static long clampedPoint(Position position) {
        return point(
                Math.max(-Position.LIMIT, Math.min(Position.LIMIT, position.x())),
                Math.max(-Position.LIMIT, Math.min(Position.LIMIT, position.y())));
    }

    public static long rounded(double x, double y) {
        return point((int) Math.round(x), (int) Math.round(y));
    }

    public static int x(long point) {
        return (int) ((point - y(point)) >> 32);
    }

    public static int y(long point) {
        return (int) point;
    }

    public static Position position(long point) {
        return new Position(x(point), y(point));
    }
}
