package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.PixelRect;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;

/**
 * A small sprite that has been enlarged in advance, with its position on screen. JavaFX's software pipeline copies an
 * image at its own size several times faster than it scales one.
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
                int pixel = argb[y / factor * width + x / factor];
                image.getPixelWriter().setArgb(x, y, pixel);
                inked[y] |= pixel >>> 24 != 0 ? 1L << x : 0;
                solid[y] |= pixel >>> 24 == 0xFF ? 1L << x : 0;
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

    /** One bit for each pixel of a row that is not fully transparent. The leftmost pixel is the lowest bit. */
    long visibleBits(int row) {
        return visibleBits[row];
    }

    /** One bit for each pixel of a row that is fully opaque. */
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
