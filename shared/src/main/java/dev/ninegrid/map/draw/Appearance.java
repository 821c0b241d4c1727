package dev.ninegrid.map.draw;

/** How a tile or a text looks within its bounding box, independently of its position. */
public sealed interface Appearance permits TileAppearance, TextAppearance {
    double width();

    double height();

    /** The first time after the given one at which it changes; Long.MAX_VALUE for never. */
    long nextChange(long timeMs);
}
