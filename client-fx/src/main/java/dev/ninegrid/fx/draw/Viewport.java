package dev.ninegrid.fx.draw;

import dev.ninegrid.map.Projection;
import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.world.Position;
import java.awt.geom.Point2D;

/**
 * The transform from the map to a canvas for one render pass. Map pixels are the pixels of the map's own image, and
 * device pixels are those of the screen.
 *
 * <p>The origin is on a whole device pixel and every edge is rounded by the same rule, so neighbouring images meet
 * without seams and nothing shimmers as the camera moves.
 *
 * @param zoom device pixels per map pixel
 * @param left the canvas's left edge, in device pixels from the left edge of the map
 * @param density device pixels per JavaFX layout unit
 */
public record Viewport(Projection projection, double zoom, long left, long top, int width, int height, double density) {
    /** Keeps the texels of a shifted layer within an int, whatever its factor. */
    private static final int MAX_SHIFT_PIXELS = 1 << 24;

    public static Viewport centredOn(
            Projection projection, double pixelX, double pixelY, double zoom, int width, int height, double density) {
        long left = Math.round(pixelX * zoom) - width / 2;
        long top = Math.round(pixelY * zoom) - height / 2;
        return new Viewport(projection, zoom, left, top, width, height, density);
    }

    /** The side, in map pixels, of a square as large as one tile of ground. */
    public static double tileSide(Projection projection) {
        var origin = new Position(0, 0);
        var east = new Position(Position.PER_TILE, 0);
        var south = new Position(0, Position.PER_TILE);
        double x = projection.pixelX(origin);
        double y = projection.pixelY(origin);
        return Math.sqrt(Math.abs((projection.pixelX(east) - x) * (projection.pixelY(south) - y)
                - (projection.pixelY(east) - y) * (projection.pixelX(south) - x)));
    }

    /** The same viewport with another map's projection. */
    public Viewport withProjection(Projection other) {
        return new Viewport(other, zoom, left, top, width, height, density);
    }

    /**
     * The viewport for layers with parallax. As in Tiled, they are shifted by (1 - factor) times the offset from the
     * parallax origin to the centre of the view.
     *
     * @param origin in map pixels
     */
    public Viewport withParallax(Parallax factors, Point2D origin) {
        if (factors.equals(Parallax.NONE)) {
            return this;
        }
        long shiftedLeft = left - shift(factors.x(), left + width / 2, origin.getX());
        long shiftedTop = top - shift(factors.y(), top + height / 2, origin.getY());
        return new Viewport(projection, zoom, shiftedLeft, shiftedTop, width, height, density);
    }

    /** Works in whole device pixels, so that a layer with the factor 0 does not move at all. */
    private long shift(double factor, long centre, double originPixel) {
        double devicePixels = (1 - factor) * (double) (centre - Math.round(originPixel * zoom));
        double most = MAX_SHIFT_PIXELS * zoom;
        return Math.round(Math.max(-most, Math.min(most, devicePixels)));
    }

    public double x(double pixelX) {
        return (double) (Math.round(pixelX * zoom) - left);
    }

    public double y(double pixelY) {
        return (double) (Math.round(pixelY * zoom) - top);
    }

    public double x(Position position) {
        return x(projection.pixelX(position));
    }

    public double y(Position position) {
        return y(projection.pixelY(position));
    }

    public Position worldAt(double deviceX, double deviceY) {
        return projection.toWorld((deviceX + left) / zoom, (deviceY + top) / zoom);
    }

    /** The canvas, in device pixels. */
    public PixelRect screen() {
        return new PixelRect(0, 0, width, height);
    }

    /** The device pixels between edges that are given in map pixels. */
    public PixelRect areaOf(double pixelLeft, double pixelTop, double pixelRight, double pixelBottom) {
        return PixelRect.enclosing(x(pixelLeft), y(pixelTop), x(pixelRight), y(pixelBottom));
    }

    /** The whole map, in map pixels. */
    public PixelRect mapBounds() {
        return PixelRect.enclosing(0, 0, projection.pixelWidth(), projection.pixelHeight());
    }

    /** The region that the canvas shows, in map pixels. It may extend beyond the map. */
    public PixelRect visible() {
        return PixelRect.enclosing(left / zoom, top / zoom, (left + width) / zoom, (top + height) / zoom);
    }

    public boolean shows(double deviceX, double deviceY, double margin) {
        return deviceX > -margin && deviceX < width + margin && deviceY > -margin && deviceY < height + margin;
    }
}
