package dev.ninegrid.map.draw;

import java.awt.image.BufferedImage;

/** Makes an image smaller by averaging squares of its pixels. */
public final class ImageDownsampler {
    private ImageDownsampler() {}

    public static BufferedImage shrink(BufferedImage large, int factor) {
        var small =
                new BufferedImage(large.getWidth() / factor, large.getHeight() / factor, BufferedImage.TYPE_INT_ARGB);
        int[] square = new int[factor * factor];
        for (int y = 0; y < small.getHeight(); y++) {
            for (int x = 0; x < small.getWidth(); x++) {
                large.getRaster().getDataElements(x * factor, y * factor, factor, factor, square);
                small.setRGB(x, y, average(square));
            }
        }
        return small;
    }

    /** Weighted by alpha, so that transparent pixels do not darken an edge. */
    private static int average(int[] colours) {
        int alpha = 0;
        int red = 0;
        int green = 0;
        int blue = 0;
        for (int colour : colours) {
            int weight = colour >>> 24;
            alpha += weight;
            red += weight * ((colour >> 16) & 0xFF);
            green += weight * ((colour >> 8) & 0xFF);
            blue += weight * (colour & 0xFF);
        }
        return alpha == 0
                ? 0
                : ((alpha / colours.length) << 24) | ((red / alpha) << 16) | ((green / alpha) << 8) | (blue / alpha);
    }
}
