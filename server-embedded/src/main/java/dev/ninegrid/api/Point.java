package dev.ninegrid.api;

import java.util.Objects;

/** A place on a map, in tiles. X grows to the east and y to the south. */
public record Point(double x, double y) {
    public Point {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException("A point cannot be at " + x + ", " + y + ". Give finite numbers.");
        }
    }

    public double distanceTo(Point other) {
        Objects.requireNonNull(other, "A point cannot be null.");
        return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
    }

    public Point plus(double east, double south) {
        return new Point(x + east, y + south);
    }
}
