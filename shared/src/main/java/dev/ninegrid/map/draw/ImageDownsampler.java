package dev.ninegrid.map.draw;

import java.awt.image.BufferedImage;

/** Makes an image smaller by averaging squares of its pixels. */
public final class ImageDownsampler {
    private ImageDownsampler() {}

    public static BufferedImage shrink(BufferedImage large, int factor) {
        var small =
                new BufferedImage(large.getWidth() / factor, large.getHeight() / factor, BufferedImage.TYPE_INT_ARGB);
        int width = large.getWidth();
        int[] strip = new int[width * factor];
        int[] row = new int[small.getWidth()];
        for (int y = 0; y < small.getHeight(); y++) {
            large.getRaster().getDataElements(0, y * factor, width, factor, strip);
            for (int x = 0; x < row.length; x++) {
                row[x] = average(strip, width, x * factor, factor);
            }
            small.getRaster().setDataElements(0, y, row.length, 1, row);
        }
        return small;
    }

    /** Weighted by alpha, so that transparent pixels do not darken an edge. */
    private static int average(int[] strip, int width, int left, int side) {
        int alpha = 0;
        int red = 0;
        int green = 0;
        int blue = 0;
        for (int start = left; start < strip.length; start += width) {
            for (int index = start; index < start + side; index++) {
                int colour = strip[index];
                int weight = colour >>> 24;
                alpha += weight;
                red += weight * ((colour >> 16) & 0xFF);
                green += weight * ((colour >> 8) & 0xFF);
                blue += weight * (colour & 0xFF);
            }
        }
        return alpha == 0
                ? 0
                : ((alpha / (side * side)) << 24) | ((red / alpha) << 16) | ((green / alpha) << 8) | (blue / alpha);
    }
}
