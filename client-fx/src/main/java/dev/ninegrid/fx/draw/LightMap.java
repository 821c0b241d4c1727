package dev.ninegrid.fx.draw;

import java.util.Arrays;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * The colour of the light all over the screen: a zone's tint, lifted by soft lights. It is sampled on a coarse grid and
 * interpolated, so a light costs a few hundred samples and not its area in pixels.
 */
public final class LightMap {
    /** The colour in the middle of a light. A channel in which the tint is brighter keeps the tint's value. */
    private static final int LAMPLIGHT = 0xFFF2D8;

    private static final int BLOCKS_PER_CELL = 3;
    private static final int LEVELS = 256;

    /** The colour for each level of darkness. */
    private final int[] palette = new int[LEVELS];

    /** From 0 to 1, at the corners of the cells. */
    private float[] darkness = new float[0];

    private int columns;
    private int rows;
    private int blockSide = 1;
    private @Nullable WritableImage image;

    /** Starts again with a tint, given as 0xRRGGBB, and no lights. */
    public void reset(int width, int height, double density, int tint) {
        blockSide = (int) Math.max(1, Math.rint(4 * density));
        columns = width / cellSide() + 2;
        rows = height / cellSide() + 2;
        if (darkness.length != columns * rows) {
            darkness = new float[columns * rows];
        }
        Arrays.fill(darkness, 1);
        for (int level = 0; level < LEVELS; level++) {
            int color = 0xFF000000;
            for (int shift = 0; shift < 24; shift += 8) {
                int dark = tint >> shift & 0xFF;
                int lit = Math.max(dark, LAMPLIGHT >> shift & 0xFF);
                color |= (lit + (dark - lit) * level / (LEVELS - 1)) << shift;
            }
            palette[level] = color;
        }
    }

    /** Adds a light that fades out toward the edge of an ellipse, in device pixels. */
    public void add(double x, double y, double radiusX, double radiusY) {
        int cell = cellSide();
        int firstColumn = (int) Math.max(0, Math.ceil((x - radiusX) / cell));
        int lastColumn = (int) Math.min(columns - 1, Math.floor((x + radiusX) / cell));
        int lastRow = (int) Math.min(rows - 1, Math.floor((y + radiusY) / cell));
        float step = (float) (cell / radiusX);
        for (int row = (int) Math.max(0, Math.ceil((y - radiusY) / cell)); row <= lastRow; row++) {
            float down = (float) (((double) row * cell - y) / radiusY);
            float across = (float) (((double) firstColumn * cell - x) / radiusX);
            for (int at = row * columns + firstColumn; at <= row * columns + lastColumn; at++, across += step) {
                float squared = across * across + down * down;
                // What is as good as fully lit is left alone, since ever smaller floats become slow to multiply.
                if (squared < 1 && darkness[at] > 1f / LEVELS) {
                    darkness[at] *= squared * squared * (3 - 2 * squared);
                }
            }
        }
    }

    /** The side of the squares to which a {@link RasterSurface} gives one colour each. */
    int blockSide() {
        return blockSide;
    }

    private int cellSide() {
        return blockSide * BLOCKS_PER_CELL;
    }

    /** Fills an array with the colours in the middle of one row's blocks, from the left. */
    void colorsOfBlockRow(int blockRow, int[] colors) {
        int above = Math.min(rows - 2, blockRow / BLOCKS_PER_CELL) * columns;
        float down = (blockRow % BLOCKS_PER_CELL + 0.5f) / BLOCKS_PER_CELL;
        float right = between(darkness[above], darkness[above + columns], down);
        for (int block = 0, column = 1; block < colors.length; column++) {
            int at = above + Math.min(columns - 1, column);
            float left = right;
            right = between(darkness[at], darkness[at + columns], down);
            for (int part = 0; part < BLOCKS_PER_CELL && block < colors.length; part++) {
                colors[block++] = colorOf(between(left, right, (part + 0.5f) * (1f / BLOCKS_PER_CELL)));
            }
        }
    }

    /** An image with one pixel for each sample, which is valid until the next call. */
    Image toImage() {
        if (image == null || image.getWidth() != columns || image.getHeight() != rows) {
            image = new WritableImage(columns, rows);
        }
        int[] colors = new int[darkness.length];
        Arrays.setAll(colors, at -> colorOf(darkness[at]));
        image.getPixelWriter().setPixels(0, 0, columns, rows, PixelFormat.getIntArgbPreInstance(), colors, 0, columns);
        return image;
    }

    /** Where to stretch {@link #toImage}, so that the middle of each pixel lands on its sample. */
    PixelRect imageArea() {
        return new PixelRect(-cellSide() / 2, -cellSide() / 2, columns * cellSide(), rows * cellSide());
    }

    private int colorOf(float dark) {
        return palette[(int) (dark * (LEVELS - 1) + 0.5f)];
    }

    private static float between(float from, float to, float share) {
        return from + (to - from) * share;
    }
}
