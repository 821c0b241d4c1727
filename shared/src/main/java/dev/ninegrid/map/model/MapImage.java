package dev.ninegrid.map.model;

import org.jspecify.annotations.Nullable;

/** An image that has not been decoded yet. Images are compared by identity. */
public final class MapImage {
    public static final int NO_COLOUR = 0;

    private final String name;
    private final byte @Nullable [] file;
    private final int width;
    private final int height;
    private final int colour;

    private MapImage(String name, byte @Nullable [] file, int width, int height, int colour) {
        this.name = name;
        this.file = file;
        this.width = width;
        this.height = height;
        this.colour = colour;
    }

    public static MapImage encoded(String name, byte[] file, int width, int height, int colourKey) {
        return new MapImage(name, file, width, height, colourKey);
    }

    public static MapImage plain(int argb, int side) {
        return new MapImage("", null, side, side, argb);
    }

    /** A missing image, with the size that the map file records for it, or zero. */
    public static MapImage missing(int width, int height) {
        return new MapImage("", null, width, height, NO_COLOUR);
    }

    public String name() {
        return name;
    }

    public byte @Nullable [] file() {
        return file;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** With a file, the colour that stands for transparency; without one, the colour of the whole picture. */
    public int colour() {
        return colour;
    }

    public boolean isMissing() {
        return file == null && colour == NO_COLOUR;
    }
}
