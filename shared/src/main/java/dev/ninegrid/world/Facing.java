package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** Directions, in whole degrees clockwise from east. */
@Internal
public final class Facing {
    public static final int EAST = 0;
    public static final int SOUTH = 90;
    public static final int WEST = 180;
    public static final int NORTH = 270;

    private Facing() {}

    /** The same direction, from 0 to 359. */
    public static int normalize(int degrees) {
        return Math.floorMod(degrees, 360);
    }

    /** The direction to steer in to get from one point to another, to the nearest degree. */
    public static int heading(Position from, Position to) {
        double radians = StrictMath.atan2((double) to.y() - from.y(), (double) to.x() - from.x());
        return normalize((int) Math.round(Math.toDegrees(radians)));
    }

    /** An offset in the direction for which {@link #toward} gives this facing. It undoes that method's error. */
    public static Position offsetOf(int facing) {
        int inHalf = facing <= WEST ? facing : 360 - facing;
        int inQuadrant = inHalf <= SOUTH ? inHalf : WEST - inHalf;
        int across = Position.PER_TILE * Math.min(45, SOUTH - inQuadrant) / 45;
        int down = Position.PER_TILE * Math.min(45, inQuadrant) / 45;
        return new Position(inHalf <= SOUTH ? across : -across, facing <= WEST ? down : -down);
    }

    /**
     * The direction between two points, or {@code otherwise} if they are the same.
     *
     * <p>Linear in the slope within each octant: exact at multiples of 45, within 5 degrees between them, and free of
     * floating point, so that every language gets the same answer.
     */
    public static int toward(Position from, Position to, int otherwise) {
        long dx = (long) to.x() - from.x();
        long dy = (long) to.y() - from.y();
        if (dx == 0 && dy == 0) {
            return otherwise;
        }
        long across = Math.abs(dx);
        long down = Math.abs(dy);
        int inQuadrant = (int) (across >= down ? 45 * down / across : 90 - 45 * across / down);
        int inHalf = dx >= 0 ? inQuadrant : 180 - inQuadrant;
        return dy >= 0 ? inHalf : (360 - inHalf) % 360;
    }
}
