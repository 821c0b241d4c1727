package dev.ninegrid.map.model;

/**
 * The content of a text object, and how it is laid out in the object's box.
 *
 * @param content has no control characters but line feeds and tabs
 * @param colour as ARGB
 */
public record StyledText(
        String content,
        String family,
        int pixelSize,
        int colour,
        boolean wraps,
        boolean bold,
        boolean italic,
        boolean underline,
        boolean strikeout,
        boolean kerning,
        Horizontal horizontal,
        Vertical vertical) {

    public static final int MAX_LENGTH = 65_536;

    /** Characters of all a map's texts and their fonts' names, counted for each use of a template. */
    public static final int MAX_TOTAL_LENGTH = 4_000_000;

    public static final int MAX_PIXEL_SIZE = 4_096;

    public enum Horizontal {
        LEFT,
        CENTER,
        RIGHT,
        JUSTIFY
    }

    public enum Vertical {
        TOP,
        CENTER,
        BOTTOM
    }
}
