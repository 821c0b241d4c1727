package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.ScreenOutline;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.map.model.TilePlacement;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Converts a map's cells and objects into shapes in world coordinates, and enforces the limit on their total number of
 * points.
 */
public final class WorldShapeBuilder {
    private final TileMap map;
    private final TileGrid grid;
    private final AffineTransform screenToWorld;
    private final ScreenOutline cell;
    private final LimitCounter points = new LimitCounter(
            MapLimits.SHAPE_POINTS, "corners in its walls and areas", "Use simpler shapes, or split the map.");

    public WorldShapeBuilder(TileMap map) {
        this.map = map;
        grid = map.grid();
        screenToWorld = grid.screenToWorld();
        cell = new ScreenOutline(grid.corners(), true);
    }

    public Bounds bounds() {
        Rectangle2D tiles = grid.hasSquareCells()
                ? map.extent()
                : screenToWorld
                        .createTransformedShape(grid.screenBounds(map.extent()))
                        .getBounds2D();
        Position least = Position.ofTiles(tiles.getMinX(), tiles.getMinY());
        Position most = Position.ofTiles(tiles.getMaxX(), tiles.getMaxY());
        return new Bounds(least.x(), least.y(), most.x(), most.y());
    }

    /** Counts towards the limit the outlines that are kept in memory for use in many cells. */
    void reserve(List<ScreenOutline> outlines, Layer.Header layer) {
        outlines.forEach(outline -> points.add(outline.points().size(), layer.place()));
    }

    /** An outline on the screen, moved by the layer's offset. */
    Shape shape(ScreenOutline outline, Layer.Header layer) {
        return shape(outline, 0, 0, layer);
    }

    /** An outline that starts from the top left of a cell's box. */
    Shape inCell(ScreenOutline outline, int column, int row, Layer.Header layer) {
        return shape(outline, grid.left(column, row), grid.top(column, row), layer);
    }

    public Shape cell(int column, int row, Layer.Header layer) {
        return inCell(cell, column, row, layer);
    }

    private Shape shape(ScreenOutline outline, double x, double y, Layer.Header layer) {
        points.add(outline.points().size(), layer.place());
        List<Position> positions = new ArrayList<>(outline.points().size());
        var at = new Point2D.Double();
        for (Point2D point : outline.points()) {
            at.setLocation(point.getX() + x + layer.offsetX(), point.getY() + y + layer.offsetY());
            screenToWorld.transform(at, at);
            positions.add(Position.ofTiles(at.x, at.y));
        }
        return outline.filled() ? new Shape.Polygon(positions) : new Shape.Polyline(positions);
    }

    /** The ground that an object covers. On diamonds, a tile object stands upright and covers only its base. */
    public Shape object(MapObject object, Layer.Header layer) {
        Tile tile = object.tile();
        if (tile == null) {
            return shape(ScreenOutline.of(object, grid.objectToScreen()), layer);
        }
        AffineTransform placement = TilePlacement.ofObject(grid, object, tile);
        if (!grid.hasDiamondCells()) {
            return shape(ScreenOutline.rectangle(tile.width(), tile.height()).transformed(placement), layer);
        }
        Rectangle2D box = TilePlacement.bounds(tile, placement);
        double half = TilePlacement.baseHeight(grid, box) / 2;
        double y = box.getMaxY() - half;
        double x = box.getCenterX();
        return shape(
                new ScreenOutline(
                        ScreenOutline.points(x, y - half, box.getMaxX(), y, x, y + half, box.getMinX(), y), true),
                layer);
    }

    /** The chosen cells of a layer. Where cells are squares, neighbours are joined into rectangles. */
    public List<Shape> cells(Layer.Tiles layer, IntPredicate chosenValue) {
        List<Shape> shapes = new ArrayList<>();
        var joiner = new CellRectangleMerger(cells -> shapes.add(rectangle(cells, layer.header())));
        layer.cells().forEach((column, row, value) -> {
            if (!chosenValue.test(value)) {
                return;
            }
            if (grid.hasSquareCells()) {
                joiner.add(column, row);
            } else {
                shapes.add(cell(column, row, layer.header()));
            }
        });
        joiner.finish();
        return shapes;
    }

    /** The offset is rounded once, so that rectangles that touch on the grid touch exactly in the world. */
    private Shape rectangle(Rectangle cells, Layer.Header layer) {
        points.add(4, layer.place());
        Point2D tiles = screenToWorld.deltaTransform(new Point2D.Double(layer.offsetX(), layer.offsetY()), null);
        Position offset = Position.ofTiles(tiles.getX(), tiles.getY());
        Position least = Position.ofTiles(cells.getMinX() + offset.tileX(), cells.getMinY() + offset.tileY());
        Position most = Position.ofTiles(cells.getMaxX() + offset.tileX(), cells.getMaxY() + offset.tileY());
        return Shape.rectangle(new Bounds(least.x(), least.y(), most.x(), most.y()));
    }
}
