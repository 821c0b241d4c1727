package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.PixelRect;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;

/**
 * A small picture at a place on screen, enlarged beforehand. JavaFX's software pipeline copies a picture at its own size
 * several times as fast as it scales one.
 */
public final class ScaledSprite {
    static final int MAX_WIDTH = Long.SIZE;

    private final Image image;
    private final long[] visibleBits;
    private final long[] opaqueBits;
    private final int left;
    private final int top;

    private ScaledSprite(Image image, long[] visibleBits, long[] opaqueBits, int left, int top) {
        this.image = image;
        this.visibleBits = visibleBits;
        this.opaqueBits = opaqueBits;
        this.left = left;
        this.top = top;
    }

    static ScaledSprite of(int[] argb, int width, int factor) {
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
        return new ScaledSprite(image, inked, solid, 0, 0);
    }

    ScaledSprite at(int newLeft, int newTop) {
        return new ScaledSprite(image, visibleBits, opaqueBits, newLeft, newTop);
    }

    int left() {
        return left;
    }

    int top() {
        return top;
    }

    int rows() {
        return visibleBits.length;
    }

    /** A bit for each dot that is not clear, the leftmost lowest. */
    long visibleBits(int row) {
        return visibleBits[row];
    }

    /** A bit for each dot through which nothing shows. */
    long opaqueBits(int row) {
        return opaqueBits[row];
    }

    public void draw(GraphicsContext graphics, PixelRect part) {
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
