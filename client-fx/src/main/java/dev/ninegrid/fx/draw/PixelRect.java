package dev.ninegrid.fx.draw;

import java.awt.Rectangle;

/** A rectangle of whole pixels. */
public record PixelRect(int x, int y, int width, int height) {
    public static final PixelRect EMPTY = new PixelRect(0, 0, 0, 0);

    /** The smallest rectangle of whole pixels that contains the given edges. */
    public static PixelRect enclosing(double left, double top, double right, double bottom) {
        int x = (int) Math.floor(left);
        int y = (int) Math.floor(top);
        return new PixelRect(x, y, Math.max(0, (int) Math.ceil(right) - x), Math.max(0, (int) Math.ceil(bottom) - y));
    }

    public int right() {
        return x + width;
    }

    public int bottom() {
        return y + height;
    }

    public Rectangle toRectangle() {
        return new Rectangle(x, y, width, height);
    }

    public boolean isEmpty() {
        return width == 0 || height == 0;
    }

    public PixelRect grown(int margin) {
        return new PixelRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    public PixelRect intersection(PixelRect other) {
        return enclosing(
                Math.max(x, other.x),
                Math.max(y, other.y),
                Math.min(right(), other.right()),
                Math.min(bottom(), other.bottom()));
    }

    public boolean overlaps(PixelRect other) {
        return other.x < right() && x < other.right() && other.y < bottom() && y < other.bottom();
    }

    public boolean contains(int pointX, int pointY) {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }

    public boolean contains(PixelRect other) {
        return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
    }
}
