package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.PixelRect;

/**
 * Which dots are already hidden, while stamps are placed from the nearest to the farthest. In a crowd little more than
 * the heads is left to draw.
 */
public final class OcclusionMask {
    private final int width;
    private final int height;
    private final int wordsPerRow;

    /** A bit for each dot. Each row has a spare word at both ends, for stamps that cross the edges. */
    private final long[] hidden;

    public OcclusionMask(int width, int height) {
        this.width = width;
        this.height = height;
        wordsPerRow = width / Long.SIZE + 3;
        hidden = new long[wordsPerRow * height];
    }

    /** Puts a stamp behind all so far. Returns the part of its picture that can be seen, which may be empty. */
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
            // In two steps, since Java takes a shift by 64 for one by 0.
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
