package dev.ninegrid.map.model;

/** The limits on the size of a map. docs/maps.md states these figures. */
public final class MapLimits {
    public static final int FILES = 4_096;
    public static final int BYTES = 256 << 20;
    public static final int FILE_BYTES = 64 << 20;
    public static final int NAME_LENGTH = 1_024;

    /** Elements and attributes, or JSON values, over all of a map's files. Tile data does not count. */
    public static final int VALUES = 2_000_000;

    /** Members of the classes that a map uses, each counted in every class that holds it. */
    public static final int CLASS_MEMBERS = 1_000_000;

    public static final int NESTING = 64;
    public static final int LAYERS = 1_024;
    public static final int SIDE_TILES = 10_000;
    public static final int FARTHEST_TILE = 50_000;

    /** Cells of all tile layers together, which bounds the decompressed data at four bytes each. */
    public static final int CELLS = 1 << 26;

    public static final int DISTINCT_TILES = 500_000;
    public static final int TILE_PIXELS = 4_096;
    public static final int FARTHEST_PIXEL = 10_000_000;
    public static final int IMAGE_SIDE = 16_384;
    public static final int IMAGE_PIXELS = 1 << 27;
    public static final int SHAPE_POINTS = 4_000_000;

    private MapLimits() {}
}
