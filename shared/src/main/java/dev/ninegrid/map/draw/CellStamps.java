package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Flips;
import dev.ninegrid.map.model.Grid;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.OrthogonalGrid;
import dev.ninegrid.map.model.Placement;
import dev.ninegrid.map.model.Tile;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The stamps of a tile layer. */
final class CellStamps implements Stamps {
    private final Layer.Tiles layer;
    private final Grid grid;

    /** By cell value: the stamp of a cell whose box starts at the origin. */
    private final Map<Integer, Stamp> atOrigin = new HashMap<>();

    /** Holds all of those. */
    private final Rectangle2D reach = new Rectangle2D.Double();

    private final boolean animated;

    CellStamps(Layer.Tiles layer, Grid grid) {
        this.layer = layer;
        this.grid = grid;
        animated = layer.palette().stream().anyMatch(tile -> tile.animation().moves());
        layer.cells().forEach((column, row, value) -> {
            if (!atOrigin.containsKey(value)) {
                atOrigin.put(value, place(value));
            }
        });
    }

    private Stamp place(int value) {
        Tile tile = layer.tile(value);
        AffineTransform placement = Placement.inCell(grid, tile, value & Flips.ALL);
        Rectangle2D box = Placement.bounds(tile, placement);
        reach.add(box);
        // A unit passes a diamond or a hexagon at its side corners, and a rectangle at its lower edge.
        double depth = grid instanceof OrthogonalGrid ? grid.tileHeight() : grid.tileHeight() / 2.0;
        return new Stamp(TileLook.of(tile, placement, box, layer.header(), 1), box.getX(), box.getY(), depth);
    }

    @Override
    public void visit(Rectangle2D area, Consumer<Stamp> visitor) {
        double offsetX = layer.header().offsetX();
        double offsetY = layer.header().offsetY();
        var origins = new Rectangle2D.Double(
                area.getX() - offsetX - reach.getMaxX() - 1,
                area.getY() - offsetY - reach.getMaxY() - 1,
                area.getWidth() + reach.getWidth() + 2,
                area.getHeight() + reach.getHeight() + 2);
        grid.visit(origins, layer.cells().extent(), (column, row) -> {
            Stamp local = atOrigin.get(layer.cells().get(column, row));
            if (local != null) {
                double x = grid.left(column, row) + offsetX;
                double y = grid.top(column, row) + offsetY;
                var stamp = new Stamp(local.look(), x + local.x(), y + local.y(), y + local.depth());
                if (stamp.meets(area)) {
                    visitor.accept(stamp);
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
        return Math.max(reach.getWidth(), reach.getHeight());
    }
}
