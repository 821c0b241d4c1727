package dev.ninegrid.map.draw;

/** How a tile or a text appears in the box around it, wherever that is. */
public sealed interface Appearance permits TileAppearance, TextAppearance {
    double width();

    double height();

    /** The first time after the given one at which it changes; Long.MAX_VALUE for never. */
    long nextChange(long timeMs);
}
