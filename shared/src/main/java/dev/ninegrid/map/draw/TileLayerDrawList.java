package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.OrthogonalGrid;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TilePlacement;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The draw items of a tile layer. */
final class TileLayerDrawList implements LayerDrawList {
    private final Layer.Tiles layer;
    private final TileGrid grid;

    /** For each cell value, the draw item of a cell whose box starts at the origin. */
    private final Map<Integer, DrawItem> atOrigin = new HashMap<>();

    /** The bounding box of those items. */
    private final Rectangle2D itemBounds = new Rectangle2D.Double();

    private final boolean animated;

    TileLayerDrawList(Layer.Tiles layer, TileGrid grid) {
        this.layer = layer;
        this.grid = grid;
        animated = layer.palette().stream().anyMatch(tile -> tile.animation().isAnimated());
        layer.cells().forEach((column, row, value) -> {
            if (!atOrigin.containsKey(value)) {
                atOrigin.put(value, place(value));
            }
        });
    }

    private DrawItem place(int value) {
        Tile tile = layer.tile(value);
        AffineTransform placement = TilePlacement.inCell(grid, tile, value & FlipFlags.ALL);
        Rectangle2D box = TilePlacement.bounds(tile, placement);
        itemBounds.add(box);
        // A unit comes in front of a diamond or a hexagon at the height of its side corners, and in front of a
        // rectangle at its lower edge.
        double depth = grid instanceof OrthogonalGrid ? grid.tileHeight() : grid.tileHeight() / 2.0;
        return new DrawItem(TileAppearance.of(tile, placement, box, layer.header(), 1), box.getX(), box.getY(), depth);
    }

    @Override
    public void visit(Rectangle2D area, Consumer<DrawItem> visitor) {
        double offsetX = layer.header().offsetX();
        double offsetY = layer.header().offsetY();
        var origins = new Rectangle2D.Double(
                area.getX() - offsetX - itemBounds.getMaxX() - 1,
                area.getY() - offsetY - itemBounds.getMaxY() - 1,
                area.getWidth() + itemBounds.getWidth() + 2,
                area.getHeight() + itemBounds.getHeight() + 2);
        grid.visit(origins, layer.cells().extent(), (column, row) -> {
            DrawItem local = atOrigin.get(layer.cells().get(column, row));
            if (local != null) {
                double x = grid.left(column, row) + offsetX;
                double y = grid.top(column, row) + offsetY;
                var item = new DrawItem(local.appearance(), x + local.x(), y + local.y(), y + local.depth());
                if (item.intersects(area)) {
                    visitor.accept(item);
                }
            }
        });
    }

    @Override
    public boolean isEmpty() {
        return atOrigin.isEmpty();
    }

    @Override
    public boolean isAnimated() {
        return animated;
    }

    @Override
    public double longestSide() {
        return Math.max(itemBounds.getWidth(), itemBounds.getHeight());
    }
}
