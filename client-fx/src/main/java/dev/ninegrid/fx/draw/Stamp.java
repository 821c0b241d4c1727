package dev.ninegrid.fx.draw;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;

/**
 * A small picture at a place on screen, enlarged beforehand. JavaFX's software pipeline copies a picture at its own size
 * several times as fast as it scales one.
 */
public final class Stamp {
    static final int MAX_WIDTH = Long.SIZE;

    private final Image image;
    private final long[] inked;
    private final long[] solid;
    private final int left;
    private final int top;

    private Stamp(Image image, long[] inked, long[] solid, int left, int top) {
        this.image = image;
        this.inked = inked;
        this.solid = solid;
        this.left = left;
        this.top = top;
    }

    static Stamp of(int[] argb, int width, int factor) {
        int wide = width * factor;
        int high = argb.length / width * factor;
        var image = new WritableImage(wide, high);
        long[] inked = new long[high];
        long[] solid = new long[high];
        for (int y = 0; y < high; y++) {
            for (int x = 0; x < wide; x++) {
                int dot = argb[y / factor * width + x / factor];
                image.getPixelWriter().setArgb(x, y, dot);
                inked[y] |= dot >>> 24 != 0 ? 1L << x : 0;
                solid[y] |= dot >>> 24 == 0xFF ? 1L << x : 0;
            }
        }
        return new Stamp(image, inked, solid, 0, 0);
    }

    Stamp at(int newLeft, int newTop) {
        return new Stamp(image, inked, solid, newLeft, newTop);
    }

    int left() {
        return left;
    }

    int top() {
        return top;
    }

    int rows() {
        return inked.length;
    }

    /** A bit for each dot that is not clear, the leftmost lowest. */
    long inked(int row) {
        return inked[row];
    }

    /** A bit for each dot through which nothing shows. */
    long solid(int row) {
        return solid[row];
    }

    public void draw(GraphicsContext graphics, Area part) {
        if (!part.isEmpty()) {
            graphics.drawImage(
                    image,
                    part.x(),
                    part.y(),
                    part.width(),
                    part.height(),
                    left + part.x(),
                    top + part.y(),
                    part.width(),
                    part.height());
        }
    }
}
