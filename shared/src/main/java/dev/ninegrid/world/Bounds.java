package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** An axis-aligned rectangle of the world, edges included, in thousandths of a tile. */
public record Bounds(int minX, int minY, int maxX, int maxY) {
    public Bounds {
        if (minX > maxX || minY > maxY) {
            throw new IllegalArgumentException(
                    "Bounds from (%d, %d) to (%d, %d) are inside out; give the least corner first."
                            .formatted(minX, minY, maxX, maxY));
        }
    }

    public int width() {
        return maxX - minX;
    }

    public int height() {
        return maxY - minY;
    }

    public boolean contains(Position point) {
        return point.x() >= minX && point.x() <= maxX && point.y() >= minY && point.y() <= maxY;
    }

    /** Whether the two overlap, or share an edge or a corner. */
    @Internal
    public boolean touches(Bounds other) {
        return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
    }

    /** The point of this rectangle that is nearest to the given one. */
    public Position clamp(Position point) {
        return new Position(Math.max(minX, Math.min(maxX, point.x())), Math.max(minY, Math.min(maxY, point.y())));
    }
}
