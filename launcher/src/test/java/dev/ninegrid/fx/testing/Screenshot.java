package dev.ninegrid.fx.testing;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.Arrays;
import javafx.geometry.Point2D;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;

/** A screenshot's pixels, as ARGB. */
public final class Screenshot {
    private final int width;
    private final int[] pixels;

    public Screenshot(Image image) {
        width = (int) image.getWidth();
        int height = (int) image.getHeight();
        pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    }

    public int at(double x, double y) {
        return pixels[((int) y) * width + (int) x];
    }

    public long count(int argb) {
        return Arrays.stream(pixels).filter(pixel -> pixel == argb).count();
    }

    public double share(int argb) {
        return (double) count(argb) / pixels.length;
    }

    public Point2D middleOf(int argb) {
        long count = count(argb);
        assertNotEquals(0, count, "pixels of that colour");
        Point2D sum = Point2D.ZERO;
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i] == argb) {
                sum = sum.add(i % width, Math.floorDiv(i, width));
            }
        }
        return sum.multiply(1.0 / count);
    }
}
