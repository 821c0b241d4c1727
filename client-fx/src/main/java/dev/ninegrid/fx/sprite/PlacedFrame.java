package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Surface;

/** One frame of a sprite, with the device pixels that it covers. */
public record PlacedFrame(Bitmap bitmap, PixelRect area, boolean mirrored) {
    /** The point is the middle of the frame's lower edge. */
    static PlacedFrame standingAt(Bitmap bitmap, boolean mirrored, double x, double bottom, double size) {
        int across = (int) Math.rint(bitmap.width() * size);
        int down = (int) Math.rint(bitmap.height() * size);
        var area = new PixelRect((int) (x - Math.rint(across / 2.0)), (int) Math.rint(bottom) - down, across, down);
        return new PlacedFrame(bitmap, area, mirrored);
    }

    /** Draws the part inside a rectangle, whose edges must lie between the frame's pixels. */
    public void draw(Surface surface, PixelRect visible) {
        if (!visible.isEmpty()) {
            int left = mirrored ? area.right() - visible.right() : visible.x() - area.x();
            var part = new PixelRect(
                    left * bitmap.width() / area.width(), (visible.y() - area.y()) * bitmap.height() / area.height(),
                    visible.width() * bitmap.width() / area.width(),
                            visible.height() * bitmap.height() / area.height());
            surface.draw(bitmap, part, visible, mirrored);
        }
    }

    public void draw(Surface surface) {
        surface.draw(bitmap, bitmap.bounds(), area, mirrored);
    }
}
