package dev.ninegrid.world;

/** A point in the world, in thousandths of a tile. X grows to the east and y to the south. */
public record Position(int x, int y) {
    public static final int PER_TILE = 1_000;

    /** No coordinate in a world is farther from zero, so products of coordinate differences fit a long. */
    public static final int LIMIT = 100_000 * PER_TILE;

    /** The nearest position to a point given in tiles. */
    public static Position ofTiles(double x, double y) {
        return new Position(fromTiles(x), fromTiles(y));
    }

    private static int fromTiles(double tiles) {
        return (int) Math.max(-LIMIT, Math.min(LIMIT, Math.round(tiles * PER_TILE)));
    }

    public double tileX() {
        return (double) x / PER_TILE;
    }

    public double tileY() {
        return (double) y / PER_TILE;
    }

    /** Rounded up, so that a unit never covers more ground than its speed allows. */
    public int distanceTo(Position other) {
        long dx = (long) other.x - x;
        long dy = (long) other.y - y;
        long squared = dx * dx + dy * dy;
        long root = (long) Math.sqrt((double) squared);
        return (int) (root * root < squared ? root + 1 : root);
    }

    /** The point that lies the given fraction of the way to another. */
    public Position toward(Position other, double share) {
        return new Position(
                x + (int) Math.round(((double) other.x - x) * share),
                y + (int) Math.round(((double) other.y - y) * share));
    }

    @Override
    public String toString() {
        return "(" + tileX() + ", " + tileY() + ")";
    }
}
