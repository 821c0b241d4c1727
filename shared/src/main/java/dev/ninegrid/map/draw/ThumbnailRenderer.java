package dev.ninegrid.map.draw;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;

/**
 * Draws a large area into a small image. Java2D spends microseconds on each scaled image, however few pixels result, so
 * tiny items are point-sampled here instead.
 */
public final class ThumbnailRenderer {
    private static final int MAX_SAMPLES = 64;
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
        if ((right - left) * (bottom - top) > MAX_SAMPLES
                || appearance.width() * appearance.height() > MAX_SAMPLED_ITEM_PIXELS) {
            renderer.draw(graphics, item, 0);
            return;
        }
        BufferedImage sprite = renderer.sprite(appearance, 1, 0);
        int[] source = ((DataBufferInt) sprite.getRaster().getDataBuffer()).getData();
        for (int row = top; row < bottom; row++) {
            int down = Math.min(sprite.getHeight() - 1, (int) ((row + 0.5) * stepY - y));
            for (int column = left; column < right; column++) {
                int across = Math.min(sprite.getWidth() - 1, (int) ((column + 0.5) * stepX - x));
                // Whatever is more than half opaque covers what is under it, which is near enough at this size.
                int colour = source[down * sprite.getWidth() + across];
                if (colour >>> 24 > 0x7F) {
                    pixels[row * image.getWidth() + column] = colour | 0xFF000000;
                }
            }
        }
    }

    /** The first pixel whose middle is at or after a place. */
    private static int firstPixelFrom(double place, double step, int count) {
        return (int) Math.max(0, Math.min(count, Math.ceil(place / step - 0.5)));
    }
}
