package dev.ninegrid.fx.draw;

import javafx.scene.paint.Color;

/**
 * What scenery and units are drawn on, in device pixels. With a graphics card that is a {@link CanvasSurface}. Without
 * one it is a {@link RasterSurface}, since JavaFX's software pipeline is slow at enlarging and multiplying.
 */
public interface Surface {
    /** Stretches a part of a bitmap over a rectangle, optionally mirrored from left to right. */
    void draw(Bitmap bitmap, PixelRect part, PixelRect target, boolean mirrored);

    default void draw(Bitmap bitmap, PixelRect target) {
        draw(bitmap, bitmap.bounds(), target, false);
    }

    /** Draws a bitmap enlarged and turned clockwise around its centre, which lands on (x, y). */
    void drawRotated(Bitmap bitmap, double x, double y, double scale, double radians);

    void fill(PixelRect area, Color color);

    void fillPolygon(double[] xs, double[] ys, Color color);

    void strokePolygon(double[] xs, double[] ys, Color color, double lineWidth);

    /** Sets the opacity, from 0 to 1, of what is drawn from now on. */
    void setOpacity(double opacity);

    /** Multiplies everything that has been drawn by the light that falls on it. */
    void multiply(LightMap light);
}
