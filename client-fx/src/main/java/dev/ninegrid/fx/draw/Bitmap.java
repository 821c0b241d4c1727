package dev.ninegrid.fx.draw;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** An image in main memory, which any {@link Surface} can draw. Its pixels are ARGB with premultiplied alpha. */
public final class Bitmap {
    final int[] pixels;
    private final PixelRect bounds;
    private @Nullable WritableImage image;
    private boolean imageIsCurrent;
    private long @Nullable [] opaqueBits;
    private long @Nullable [] visibleBits;

    /** Creates a transparent bitmap, for a {@link RasterSurface} to fill before it is first drawn. */
    public Bitmap(int width, int height) {
        this(width, height, new int[width * height]);
    }

    private Bitmap(int width, int height, int[] pixels) {
        this.pixels = pixels;
        bounds = new PixelRect(0, 0, width, height);
    }

    /** Copies a picture. Any thread may call this. */
    public static Bitmap of(BufferedImage picture) {
        int[] pixels = ImageConverter.argb(picture);
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = scaled(pixels[i] | 0xFF000000, pixels[i] >>> 24);
        }
        return new Bitmap(picture.getWidth(), picture.getHeight(), pixels);
    }

    /** Copies a part of an image. */
    public static Bitmap of(Image image, PixelRect part) {
        var bitmap = new Bitmap(part.width(), part.height());
        image.getPixelReader()
                .getPixels(
                        part.x(),
                        part.y(),
                        part.width(),
                        part.height(),
                        PixelFormat.getIntArgbPreInstance(),
                        bitmap.pixels,
                        0,
                        part.width());
        return bitmap;
    }

    /** Multiplies all four channels by a factor from 0 to 255, two at a time, and rounds. */
    static int scaled(int pixel, int factor) {
        int redBlue = (pixel & 0xFF00FF) * factor + 0x800080;
        int alphaGreen = (pixel >>> 8 & 0xFF00FF) * factor + 0x800080;
        return ((redBlue + (redBlue >>> 8 & 0xFF00FF)) >>> 8 & 0xFF00FF)
                | ((alphaGreen + (alphaGreen >>> 8 & 0xFF00FF)) & 0xFF00FF00);
    }

    public int width() {
        return bounds.width();
    }

    public int height() {
        return bounds.height();
    }

    public PixelRect bounds() {
        return bounds;
    }

    public int pixelAt(int x, int y) {
        return pixels[y * width() + x];
    }

    /** The bounding box of the pixels that are not transparent. */
    public PixelRect content() {
        int left = width();
        int top = height();
        int right = 0;
        int bottom = 0;
        for (int y = 0; y < height(); y++) {
            for (int x = 0; x < width(); x++) {
                if (pixelAt(x, y) != 0) {
                    left = Math.min(left, x);
                    right = Math.max(right, x + 1);
                    top = Math.min(top, y);
                    bottom = y + 1;
                }
            }
        }
        return PixelRect.enclosing(left, top, right, bottom);
    }

    /** For each row, a bit for each of its first 64 pixels that is opaque. The leftmost pixel is the lowest bit. */
    long[] opaqueBits() {
        if (opaqueBits == null) {
            opaqueBits = bitsWithAlphaFrom(0xFF);
        }
        return opaqueBits;
    }

    /** The same for the pixels that are not transparent. */
    long[] visibleBits() {
        if (visibleBits == null) {
            visibleBits = bitsWithAlphaFrom(1);
        }
        return visibleBits;
    }

    private long[] bitsWithAlphaFrom(int least) {
        long[] rows = new long[height()];
        for (int y = 0; y < height(); y++) {
            for (int x = 0; x < Math.min(Long.SIZE, width()); x++) {
                rows[y] |= pixelAt(x, y) >>> 24 >= least ? 1L << x : 0;
            }
        }
        return rows;
    }

    boolean isOpaque() {
        int all = -1;
        for (int pixel : pixels) {
            all &= pixel;
        }
        return all >>> 24 == 0xFF;
    }

    /** A Java2D view of the same pixels. */
    BufferedImage asBufferedImage() {
        var model = (DirectColorModel) new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE).getColorModel();
        var data = new DataBufferInt(pixels, pixels.length);
        return new BufferedImage(
                model, Raster.createPackedRaster(data, width(), height(), width(), model.getMasks(), null), true, null);
    }

    /** A JavaFX copy, which is made on first use. */
    public Image toFx() {
        if (image == null) {
            image = new WritableImage(width(), height());
        }
        if (!imageIsCurrent) {
            image.getPixelWriter()
                    .setPixels(0, 0, width(), height(), PixelFormat.getIntArgbPreInstance(), pixels, 0, width());
            imageIsCurrent = true;
        }
        return image;
    }

    /** Takes over the JavaFX image, and so the texture, of a discarded bitmap of the same size. */
    void reuseImageOf(Bitmap discarded) {
        image = discarded.image;
        imageIsCurrent = false;
    }
}
