package dev.ninegrid.fx.draw;

/**
 * Which dots are already hidden, while stamps are placed from the nearest to the farthest. In a crowd little more than
 * the heads is left to draw.
 */
public final class Cover {
    private final int width;
    private final int height;
    private final int wordsPerRow;

    /** A bit for each dot. Each row has a spare word at both ends, for stamps that cross the edges. */
    private final long[] hidden;

    public Cover(int width, int height) {
        this.width = width;
        this.height = height;
        wordsPerRow = width / Long.SIZE + 3;
        hidden = new long[wordsPerRow * height];
    }

    /** Puts a stamp behind all so far. Returns the part of its picture that can be seen, which may be empty. */
    public Area addBehind(Stamp stamp) {
        if (stamp.left() <= -Long.SIZE || stamp.left() >= width) {
            return Area.EMPTY;
        }
        int firstWord = (stamp.left() + Long.SIZE) / Long.SIZE;
        int shift = Math.floorMod(stamp.left(), Long.SIZE);
        long columns = 0;
        int top = Integer.MAX_VALUE;
        int bottom = 0;
        for (int row = Math.max(0, -stamp.top()); row < Math.min(stamp.rows(), height - stamp.top()); row++) {
            int word = (stamp.top() + row) * wordsPerRow + firstWord;
            // In two steps, since Java takes a shift by 64 for one by 0.
            long seen = stamp.inked(row) & ~(hidden[word] >>> shift | hidden[word + 1] << 1 << (63 - shift));
            if (seen != 0) {
                columns |= seen;
                top = Math.min(top, row);
                bottom = row + 1;
                hidden[word] |= stamp.solid(row) << shift;
                hidden[word + 1] |= stamp.solid(row) >>> 1 >>> (63 - shift);
            }
        }
        return columns == 0
                ? Area.EMPTY
                : Area.around(
                        Long.numberOfTrailingZeros(columns),
                        top,
                        Long.SIZE - Long.numberOfLeadingZeros(columns),
                        bottom);
    }
}
