package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.world.Position;

/** A vector of length one. */
record Direction(double x, double y) {
    static final Direction EAST = new Direction(1, 0);

    /** Clockwise from east. */
    static Direction ofRadians(double angle) {
        return new Direction(StrictMath.cos(angle), StrictMath.sin(angle));
    }

    /** East if the two points are the same. */
    static Direction between(Position from, Position to) {
        double length = distance(from, to);
        return length == 0 ? EAST : new Direction((to.x() - from.x()) / length, (to.y() - from.y()) / length);
    }

    static double distance(Position from, Position to) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** Turns clockwise, by the angle between east and {@code turn}. */
    Direction turned(Direction turn) {
        return new Direction(x * turn.x - y * turn.y, x * turn.y + y * turn.x);
    }

    /** The same angle from east, in the other sense. */
    Direction mirrored() {
        return new Direction(x, -y);
    }

    double dot(Direction other) {
        return x * other.x + y * other.y;
    }

    /** Whether the two differ by less than about 70 degrees. */
    boolean isRoughly(Direction other) {
        return dot(other) >= 0.3;
    }

    /** The point that lies this way from a start. */
    Position from(Position start, double distance) {
        return new Position(start.x() + (int) Math.round(x * distance), start.y() + (int) Math.round(y * distance));
    }
}
