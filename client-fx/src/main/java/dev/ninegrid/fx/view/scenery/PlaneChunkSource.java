package dev.ninegrid.fx.view.scenery;

import static dev.ninegrid.fx.draw.ChunkLayer.SIDE;

import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.map.Projection;
import dev.ninegrid.map.draw.LayerPlane;
import dev.ninegrid.map.model.Parallax;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paints the chunks of a plane, at a resolution that is an integer or 1/2, 1/4 and so on.
 *
 * <p>When zoomed far out, the map is flattened: neighbouring planes with the same parallax share their chunks, whatever
 * their bands, and nothing is animated. So the cost of a render pass does not grow with the number of props in view.
 */
final class PlaneChunkSource implements ChunkLayer.ChunkSource {
    private static final int MIN_TEXELS_PER_TILE = 12;

    /** Parallax can bring into view what lies outside the map, such as more repeats of a sky. */
    private static final PixelRect EVERYWHERE = PixelRect.EMPTY.grown(1 << 26);

    private final Projection projection;
    private final Parallax parallax;
    private final @Nullable LayerPlane near;
    private final List<LayerPlane> flat;

    /**
     * @param near the plane to paint at normal zoom, or null if its props are then drawn among the units
     * @param flat the planes to paint when the map is flattened
     */
    PlaneChunkSource(Projection projection, Parallax parallax, @Nullable LayerPlane near, List<LayerPlane> flat) {
        this.projection = projection;
        this.parallax = parallax;
        this.near = near;
        this.flat = flat;
    }

    static boolean isFlat(Projection projection, double resolution) {
        return resolution < 1 && Viewport.tileSide(projection) * resolution < MIN_TEXELS_PER_TILE;
    }

    boolean isFlat(double resolution) {
        return isFlat(projection, resolution);
    }

    Parallax parallax() {
        return parallax;
    }

    boolean hasText() {
        return near != null && near.hasText();
    }

    @Override
    public PixelRect extent(Viewport viewport) {
        return scrollsWithGround() ? viewport.mapBounds() : EVERYWHERE;
    }

    private boolean scrollsWithGround() {
        return parallax.equals(Parallax.NONE);
    }

    @Override
    public @Nullable BufferedImage paint(int column, int row, double resolution, long timeMs) {
        List<LayerPlane> planes = isFlat(resolution) ? flat : near == null ? List.of() : List.of(near);
        if (planes.isEmpty()) {
            return null;
        }
        PixelRect pixels = pixelsOf(column, row, resolution);
        return resolution > 1
                ? enlarge(planes.get(0), pixels, (int) resolution, column, row, timeMs)
                : paint(planes, pixels.x(), pixels.y(), pixels.width(), timeMs);
    }

    @Override
    public long nextChange(int column, int row, double resolution, long timeMs) {
        return near == null || isFlat(resolution)
                ? Long.MAX_VALUE
                : near.nextChange(pixelsOf(column, row, resolution).toRectangle(), timeMs);
    }

    private static PixelRect pixelsOf(int column, int row, double resolution) {
        return PixelRect.enclosing(
                column * SIDE / resolution,
                row * SIDE / resolution,
                (column + 1) * SIDE / resolution,
                (row + 1) * SIDE / resolution);
    }

    private static BufferedImage enlarge(
            LayerPlane plane, PixelRect pixels, int factor, int column, int row, long timeMs) {
        var chunk = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = chunk.createGraphics();
        graphics.setComposite(AlphaComposite.Src);
        graphics.drawImage(
                plane.paint(pixels.toRectangle(), factor, timeMs),
                pixels.x() * factor - column * SIDE,
                pixels.y() * factor - row * SIDE,
                pixels.width() * factor,
                pixels.height() * factor,
                null);
        graphics.dispose();
        return chunk;
    }

    /** Downscales by halves, which averages every pixel and never needs an image larger than a chunk. */
    private BufferedImage paint(List<LayerPlane> planes, int x, int y, int span, long timeMs) {
        var square = new Rectangle(x, y, span, span);
        if (span == SIDE && planes.size() == 1) {
            return planes.get(0).paint(square, 1, timeMs);
        }
        var chunk = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = chunk.createGraphics();
        if (span == SIDE) {
            planes.forEach(each -> graphics.drawImage(each.paint(square, 1, timeMs), 0, 0, null));
        } else {
            graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
            int half = span / 2;
            int right = scrollsWithGround() ? projection.pixelWidth() : EVERYWHERE.right();
            int bottom = scrollsWithGround() ? projection.pixelHeight() : EVERYWHERE.bottom();
            for (int down = 0; down < 2 && y + down * half < bottom; down++) {
                for (int across = 0; across < 2 && x + across * half < right; across++) {
                    BufferedImage quarter = paint(planes, x + across * half, y + down * half, half, timeMs);
                    graphics.drawImage(quarter, across * SIDE / 2, down * SIDE / 2, SIDE / 2, SIDE / 2, null);
                }
            }
        }
        graphics.dispose();
        return chunk;
    }
}
