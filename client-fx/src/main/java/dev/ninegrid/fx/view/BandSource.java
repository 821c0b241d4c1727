package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.draw.ChunkLayer.SIDE;

import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.Projection;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paints the chunks of the ground or of what hangs overhead, at a resolution that is whole, or 1/2, 1/4 and so on.
 *
 * <p>From far away the map is flat: the ground's chunks hold all three bands and nothing moves, so the cost of a
 * drawing does not grow with the number of trees in view.
 */
final class BandSource implements ChunkLayer.Source {
    private static final int LEAST_TEXELS_PER_TILE = 12;

    private final MapPainter painter;
    private final Projection projection;
    private final Band band;

    BandSource(MapPainter painter, Projection projection, Band band) {
        this.painter = painter;
        this.projection = projection;
        this.band = band;
    }

    static boolean isFlat(Projection projection, double resolution) {
        return resolution < 1 && Lens.tileSide(projection) * resolution < LEAST_TEXELS_PER_TILE;
    }

    @Override
    public @Nullable BufferedImage paint(int column, int row, double resolution, long timeMs) {
        List<Band> bands = bandsAt(resolution);
        if (bands.isEmpty()) {
            return null;
        }
        Area pixels = pixelsOf(column, row, resolution);
        return resolution > 1
                ? enlarge(pixels, (int) resolution, column, row, timeMs)
                : paint(bands, pixels.x(), pixels.y(), pixels.width(), timeMs);
    }

    @Override
    public long nextChange(int column, int row, double resolution, long timeMs) {
        Area pixels = pixelsOf(column, row, resolution);
        return isFlat(projection, resolution)
                ? Long.MAX_VALUE
                : painter.nextChange(band, pixels.x(), pixels.y(), pixels.width(), pixels.height(), timeMs);
    }

    private static Area pixelsOf(int column, int row, double resolution) {
        return Area.around(
                column * SIDE / resolution,
                row * SIDE / resolution,
                (column + 1) * SIDE / resolution,
                (row + 1) * SIDE / resolution);
    }

    private BufferedImage enlarge(Area pixels, int factor, int column, int row, long timeMs) {
        var chunk = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = chunk.createGraphics();
        graphics.setComposite(AlphaComposite.Src);
        graphics.drawImage(
                painter.paint(band, pixels.x(), pixels.y(), pixels.width(), pixels.height(), timeMs),
                pixels.x() * factor - column * SIDE,
                pixels.y() * factor - row * SIDE,
                pixels.width() * factor,
                pixels.height() * factor,
                null);
        graphics.dispose();
        return chunk;
    }

    private List<Band> bandsAt(double resolution) {
        List<Band> bands = List.of(band);
        if (isFlat(projection, resolution)) {
            bands = band == Band.GROUND ? List.of(Band.values()) : List.of();
        }
        return bands.stream().filter(each -> !painter.isEmpty(each)).toList();
    }

    /** Shrinks by halves, which averages every pixel and never needs a picture larger than a chunk. */
    private BufferedImage paint(List<Band> bands, int x, int y, int span, long timeMs) {
        if (span == SIDE && bands.size() == 1) {
            return painter.paint(bands.get(0), x, y, SIDE, SIDE, timeMs);
        }
        var chunk = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = chunk.createGraphics();
        if (span == SIDE) {
            bands.forEach(each -> graphics.drawImage(painter.paint(each, x, y, SIDE, SIDE, timeMs), 0, 0, null));
        } else {
            graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
            int half = span / 2;
            for (int down = 0; down < 2 && y + down * half < projection.pixelHeight(); down++) {
                for (int across = 0; across < 2 && x + across * half < projection.pixelWidth(); across++) {
                    BufferedImage quarter = paint(bands, x + across * half, y + down * half, half, timeMs);
                    graphics.drawImage(quarter, across * SIDE / 2, down * SIDE / 2, SIDE / 2, SIDE / 2, null);
                }
            }
        }
        graphics.dispose();
        return chunk;
    }
}
