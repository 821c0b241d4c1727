package dev.ninegrid.map.model;

/** The top four bits of a global tile id. */
public final class FlipFlags {
    public static final int HORIZONTAL = 0x8000_0000;
    public static final int VERTICAL = 0x4000_0000;

    /** On a hexagonal map, a turn of 60 degrees instead. */
    public static final int DIAGONAL = 0x2000_0000;

    public static final int HEXAGONAL_120 = 0x1000_0000;
    public static final int ALL = 0xF000_0000;

    private FlipFlags() {}
}
