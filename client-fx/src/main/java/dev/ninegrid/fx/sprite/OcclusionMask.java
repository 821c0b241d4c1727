package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.PixelRect;

/**
 * Tracks which device pixels are already covered while sprites are added from nearest to farthest, so that hidden parts
 * are not drawn. In a crowd, little more than the heads is left to draw.
 */
public final class OcclusionMask {
    private final int width;
    private final int height;
    private final int wordsPerRow;

    /** One bit per device pixel. Each row has a spare word at both ends, for sprites that cross the edges. */
    private final long[] hidden;

    public OcclusionMask(int width, int height) {
        this.width = width;
        this.height = height;
        wordsPerRow = width / Long.SIZE + 3;
        hidden = new long[wordsPerRow * height];
    }

    /** Adds a sprite behind all earlier ones. Returns the part of its image that is visible, which may be empty. */
    public PixelRect addBehind(ScaledSprite scaled) {
        if (scaled.left() <= -Long.SIZE || scaled.left() >= width) {
            return PixelRect.EMPTY;
        }
        int firstWord = (scaled.left() + Long.SIZE) / Long.SIZE;
        int shift = Math.floorMod(scaled.left(), Long.SIZE);
        long columns = 0;
        int top = Integer.MAX_VALUE;
        int bottom = 0;
        for (int row = Math.max(0, -scaled.top()); row < Math.min(scaled.rows(), height - scaled.top()); row++) {
            int word = (scaled.top() + row) * wordsPerRow + firstWord;
            // Shifts in two steps, because Java treats a shift by 64 as a shift by 0.
            long seen = scaled.visibleBits(row) & ~(hidden[word] >>> shift | hidden[word + 1] << 1 << (63 - shift));
            if (seen != 0) {
                columns |= seen;
                top = Math.min(top, row);
                bottom = row + 1;
                hidden[word] |= scaled.opaqueBits(row) << shift;
                hidden[word + 1] |= scaled.opaqueBits(row) >>> 1 >>> (63 - shift);
            }
        }
        return columns == 0
                ? PixelRect.EMPTY
                : PixelRect.enclosing(
                        Long.numberOfTrailingZeros(columns),
                        top,
                        Long.SIZE - Long.numberOfLeadingZeros(columns),
                        bottom);
    }
}
