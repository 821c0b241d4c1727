package dev.ninegrid.fx.draw;

import java.awt.Rectangle;

/** A rectangle of whole pixels. */
public record Area(int x, int y, int width, int height) {
    public static final Area EMPTY = new Area(0, 0, 0, 0);

    /** The least area that holds the rectangle between these edges. */
    public static Area around(double left, double top, double right, double bottom) {
        int x = (int) Math.floor(left);
        int y = (int) Math.floor(top);
        return new Area(x, y, Math.max(0, (int) Math.ceil(right) - x), Math.max(0, (int) Math.ceil(bottom) - y));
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

    public Area grown(int margin) {
        return new Area(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    public Area within(Area other) {
        return around(
                Math.max(x, other.x),
                Math.max(y, other.y),
                Math.min(right(), other.right()),
                Math.min(bottom(), other.bottom()));
    }

    public boolean contains(int pointX, int pointY) {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }

    public boolean contains(Area other) {
        return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
    }
}
