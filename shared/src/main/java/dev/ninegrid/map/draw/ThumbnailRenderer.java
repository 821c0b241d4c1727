package dev.ninegrid.map.draw;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;

/**
 * Draws a large area into a small image. Java2D spends microseconds on each scaled image, however few pixels result, so
 * small items are point-sampled here instead.
 */
public final class ThumbnailRenderer {
    private static final int MAX_SAMPLED_ITEM_PIXELS = 256 * 256;

    private final DrawItemRenderer renderer;
    private final Rectangle2D area;
    private final BufferedImage image;
    private final int[] pixels;
    private final Graphics2D graphics;
    private final double stepX;
    private final double stepY;

    public ThumbnailRenderer(DrawItemRenderer renderer, Rectangle2D area, BufferedImage image) {
        this.renderer = renderer;
        this.area = area;
        this.image = image;
        pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        stepX = area.getWidth() / image.getWidth();
        stepY = area.getHeight() / image.getHeight();
        graphics = image.createGraphics();
        graphics.scale(1 / stepX, 1 / stepY);
        graphics.translate(-area.getX(), -area.getY());
    }

    public void draw(DrawItem item) {
        Appearance appearance = item.appearance();
        double x = item.x() - area.getX();
        double y = item.y() - area.getY();
        int left = firstPixelFrom(x, stepX, image.getWidth());
        int right = firstPixelFrom(x + appearance.width(), stepX, image.getWidth());
        int top = firstPixelFrom(y, stepY, image.getHeight());
        int bottom = firstPixelFrom(y + appearance.height(), stepY, image.getHeight());
        if (left == right || top == bottom) {
            return;
        }
        if (appearance.width() * appearance.height() > MAX_SAMPLED_ITEM_PIXELS) {
            renderer.draw(graphics, item, 0);
            return;
        }
        BufferedImage sprite = renderer.sprite(appearance, 1, 0);
        int[] source = ((DataBufferInt) sprite.getRaster().getDataBuffer()).getData();
        int[] across = new int[right - left];
        for (int column = left; column < right; column++) {
            across[column - left] = Math.min(sprite.getWidth() - 1, (int) ((column + 0.5) * stepX - x));
        }
        for (int row = top; row < bottom; row++) {
            int from = Math.min(sprite.getHeight() - 1, (int) ((row + 0.5) * stepY - y)) * sprite.getWidth();
            int to = row * image.getWidth() + left;
            for (int index = 0; index < across.length; index++) {
                int colour = source[from + across[index]];
                if (colour >>> 24 != 0) {
                    pixels[to + index] = colour >>> 24 == 0xFF ? colour : over(colour, pixels[to + index]);
                }
            }
        }
    }

    /** Source-over blending of two ARGB colours that are not premultiplied. The upper one is not fully transparent. */
    private static int over(int upper, int lower) {
        int upperWeight = upper >>> 24;
        int lowerWeight = (lower >>> 24) * (0xFF - upperWeight) / 0xFF;
        int alpha = upperWeight + lowerWeight;
        int blended = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            int sum = ((upper >> shift) & 0xFF) * upperWeight + ((lower >> shift) & 0xFF) * lowerWeight;
            blended |= (sum / alpha) << shift;
        }
        return blended;
    }

    /** The first pixel whose middle is at or after a place. */
    private static int firstPixelFrom(double place, double step, int count) {
        return (int) Math.max(0, Math.min(count, Math.ceil(place / step - 0.5)));
    }
}
