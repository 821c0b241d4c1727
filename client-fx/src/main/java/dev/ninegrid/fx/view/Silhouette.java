package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RasterSurface;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.sprite.PlacedFrame;
import java.util.function.Consumer;
import javafx.scene.paint.Color;

/** Shows the hidden part of a body as a flat shape with an outline, over whatever hides it. */
final class Silhouette {
    /** It fades in between these hidden shares of the body, so that grass around the feet does not set it off. */
    private static final double FIRST_SHARE = 0.3;

    private static final double FULL_SHARE = 0.55;

    private static final Color INSIDE = Palette.faded(Palette.NIGHT, 0.55);
    private static final Color OUTLINE = Palette.faded(Palette.GOLD, 0.9);

    private final PixelRect area;
    private final Bitmap body;
    private final Bitmap cover;
    private final int outlineWidth;

    private Silhouette(PlacedFrame frame, PixelRect area, Consumer<Surface> inFront, int outlineWidth) {
        this.area = area;
        this.outlineWidth = outlineWidth;
        body = new Bitmap(area.width(), area.height());
        cover = new Bitmap(area.width(), area.height());
        frame.draw(new RasterSurface(body, area.x(), area.y()));
        inFront.accept(new RasterSurface(cover, area.x(), area.y()));
    }

    /** @param inFront draws everything that may hide the body */
    static void draw(
            Surface surface, PlacedFrame frame, PixelRect screen, Consumer<Surface> inFront, int outlineWidth) {
        PixelRect area = frame.area().intersection(screen);
        if (!area.isEmpty()) {
            new Silhouette(frame, area, inFront, outlineWidth).draw(surface);
        }
    }

    private void draw(Surface surface) {
        double strength = (hiddenShare() - FIRST_SHARE) / (FULL_SHARE - FIRST_SHARE);
        if (strength <= 0) {
            return;
        }
        surface.setOpacity(Math.min(1, strength));
        for (int y = 0; y < area.height(); y++) {
            int start = 0;
            for (int x = 1; x <= area.width(); x++) {
                Color color = colorAt(start, y);
                if (x == area.width() || !colorAt(x, y).equals(color)) {
                    if (color.getOpacity() > 0) {
                        surface.fill(new PixelRect(area.x() + start, area.y() + y, x - start, 1), color);
                    }
                    start = x;
                }
            }
        }
        surface.setOpacity(1);
    }

    private double hiddenShare() {
        int all = 0;
        int hidden = 0;
        for (int y = 0; y < area.height(); y++) {
            for (int x = 0; x < area.width(); x++) {
                if (isSolid(body, x, y)) {
                    all++;
                    hidden += isSolid(cover, x, y) ? 1 : 0;
                }
            }
        }
        return (double) hidden / Math.max(1, all);
    }

    private Color colorAt(int x, int y) {
        if (!isSolid(body, x, y) || !isSolid(cover, x, y)) {
            return Color.TRANSPARENT;
        }
        boolean inside = isSolid(body, x - outlineWidth, y)
                && isSolid(body, x + outlineWidth, y)
                && isSolid(body, x, y - outlineWidth)
                && isSolid(body, x, y + outlineWidth);
        return inside ? INSIDE : OUTLINE;
    }

    /** Shadows and haze are not solid. */
    private static boolean isSolid(Bitmap bitmap, int x, int y) {
        return bitmap.bounds().contains(x, y) && bitmap.pixelAt(x, y) >>> 24 > 0xA0;
    }
}
