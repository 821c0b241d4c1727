package dev.ninegrid.api;

import java.util.Objects;

/**
 * A position on a map, in tiles. Both coordinates must be finite.
 *
 * @param x grows to the east
 * @param y grows to the south
 */
public record Point(double x, double y) {
    public Point {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException("A point cannot be at " + x + ", " + y + ". Give finite numbers.");
        }
    }

    /** The straight-line distance to another point, in tiles. */
    public double distanceTo(Point other) {
        Objects.requireNonNull(other, "A point cannot be null.");
        return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
    }

    /** The point that is this many tiles further east and south. Both may be negative. */
    public Point plus(double east, double south) {
        return new Point(x + east, y + south);
    }
}
