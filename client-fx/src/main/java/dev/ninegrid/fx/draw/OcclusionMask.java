package dev.ninegrid.fx.draw;

/**
 * Tracks what is already covered while sprites are added from nearest to farthest, so that hidden parts are not drawn.
 * In a crowd, little more than the heads is left.
 *
 * <p>It has one bit for each square cell, whose side is that of a sprite's pixel. A sprite seldom lies exactly on the
 * cells, so a cell counts as covered only if all sprite pixels that touch it are opaque.
 */
public final class OcclusionMask {
    /** A sprite's row must fit into one word, with the extra cell that it may touch. */
    private static final int MAX_WIDTH = Long.SIZE - 1;

    private final int cell;
    private final int columns;
    private final int rows;
    private final int wordsPerRow;
    private final long[] covered;

    public OcclusionMask(int width, int height, int cell) {
        this.cell = cell;
        columns = width / cell + 1;
        rows = height / cell + 1;
        wordsPerRow = columns / Long.SIZE + 2;
        covered = new long[wordsPerRow * rows];
    }

    /**
     * Adds a sprite behind all earlier ones, and returns the part of the area that may be visible. That is all of it for
     * a sprite that has another scale, is very wide or crosses an edge.
     */
    public PixelRect addBehind(Bitmap bitmap, PixelRect area, boolean mirrored) {
        int width = bitmap.width();
        int height = bitmap.height();
        if (width > MAX_WIDTH || area.width() != width * cell || area.height() != height * cell || !isInside(area)) {
            return area;
        }
        int column = area.x() / cell;
        int straddlesX = area.x() % cell == 0 ? 0 : 1;
        int straddlesY = area.y() % cell == 0 ? 0 : 1;
        int shift = column % Long.SIZE;
        int word = area.y() / cell * wordsPerRow + column / Long.SIZE;
        long[] opaqueRows = bitmap.opaqueBits();
        long[] visibleRows = bitmap.visibleBits();
        long seenColumns = 0;
        int top = height;
        int bottom = 0;
        for (int row = 0; row < height; row++, word += wordsPerRow) {
            long hidden = bitsAt(word, shift) & bitsAt(word + straddlesY * wordsPerRow, shift);
            long seen = oriented(visibleRows[row], width, mirrored) & ~(hidden & hidden >>> straddlesX);
            if (seen != 0) {
                seenColumns |= seen;
                top = Math.min(top, row);
                bottom = row + 1;
            }
            if (row >= straddlesY) {
                long opaque = oriented(opaqueRows[row] & opaqueRows[row - straddlesY], width, mirrored);
                opaque &= opaque << straddlesX;
                covered[word] |= opaque << shift;
                covered[word + 1] |= opaque >>> 1 >>> (63 - shift);
            }
        }
        int left = Long.numberOfTrailingZeros(seenColumns);
        int right = Long.SIZE - Long.numberOfLeadingZeros(seenColumns);
        return seenColumns == 0
                ? PixelRect.EMPTY
                : new PixelRect(
                        area.x() + left * cell, area.y() + top * cell, (right - left) * cell, (bottom - top) * cell);
    }

    /** Whether the sprites so far cover all of an area. */
    public boolean covers(PixelRect area) {
        int column = area.x() / cell;
        int count = (area.right() - 1) / cell - column + 1;
        if (count > MAX_WIDTH || !isInside(area)) {
            return false;
        }
        long all = (1L << count) - 1;
        for (int row = area.y() / cell; row <= (area.bottom() - 1) / cell; row++) {
            if ((bitsAt(row * wordsPerRow + column / Long.SIZE, column % Long.SIZE) & all) != all) {
                return false;
            }
        }
        return true;
    }

    private boolean isInside(PixelRect area) {
        return area.x() >= 0 && area.y() >= 0 && area.right() / cell < columns && area.bottom() / cell < rows;
    }

    /** Shifts in two steps, because Java treats a shift by 64 as a shift by 0. */
    private long bitsAt(int word, int shift) {
        return covered[word] >>> shift | covered[word + 1] << 1 << (63 - shift);
    }

    private static long oriented(long bits, int width, boolean mirrored) {
        return mirrored ? Long.reverse(bits) >>> (Long.SIZE - width) : bits;
    }
}
