package dev.ninegrid.map.model;

/** How fast a layer scrolls along each axis: 1 with the ground, and 0 not at all. */
public record Parallax(double x, double y) {
    public static final Parallax NONE = new Parallax(1, 1);

    /**
     * How often the factors may change from one visible layer of a map to the next. Each change costs the window one
     * more image of the window's size.
     */
    public static final int MAX_CHANGES = 64;

    public Parallax {
        x = limited(x);
        y = limited(y);
    }

    /** Adding zero makes -0.0 equal to 0.0. */
    private static double limited(double factor) {
        return Math.max(-MapLimits.FARTHEST_PIXEL, Math.min(MapLimits.FARTHEST_PIXEL, factor)) + 0.0;
    }

    /** The factors of a layer or a group inside this group. */
    public Parallax times(double innerX, double innerY) {
        return new Parallax(x * innerX, y * innerY);
    }
}
