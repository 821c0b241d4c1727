package dev.ninegrid.map.write;

import dev.ninegrid.map.Portal;
import dev.ninegrid.map.geometry.WallGroup;
import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.map.model.SparseCells;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileAnimation;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Builds hidden layers that hold only geometry. {@link WorldShapeBuilder} turns them back into exactly the same world
 * shapes.
 */
final class GeometryLayerBuilder {
    private final TileGrid grid;
    private final AffineTransform worldToObject;

    /** The number of steps per pixel to which object coordinates are rounded. */
    private final double precision;

    /** A tile must have a picture, even on a hidden layer. */
    private final MapImage blank = MapImage.plain(0xFF00_0000, 1);

    GeometryLayerBuilder(TileGrid grid) {
        this.grid = grid;
        AffineTransform objectToWorld = grid.screenToWorld();
        objectToWorld.concatenate(grid.objectToScreen());
        try {
            worldToObject = objectToWorld.createInverse();
        } catch (NoninvertibleTransformException e) {
            throw new IllegalStateException("The reader let a grid through whose tiles have no size.", e);
        }
        // With two steps or more to a world unit, rounding moves a point by a quarter of a unit at most.
        double unitsPerPixel = Position.PER_TILE * Math.max(objectToWorld.getScaleX(), objectToWorld.getScaleY());
        double steps = 1;
        while (steps < 2 * unitsPerPixel) {
            steps *= 10;
        }
        precision = steps;
    }

    static Layer emptyAt(double offsetX, double offsetY) {
        return new Layer.Objects(hidden(offsetX, offsetY, CustomProperties.NONE), List.of(), true);
    }

    /** Every cell's value must be 1. */
    Layer blankTiles(SparseCells cells) {
        return new Layer.Tiles(hidden(0, 0, CustomProperties.NONE), cells, List.of(tile(List.of())));
    }

    /** Builds a tile layer with one tile for each distinct collision shape, and empty cells where nothing blocks. */
    Layer cells(WallGroup.OfCells walls, CustomProperties properties) {
        var cells = new SparseCells();
        List<Tile> palette = new ArrayList<>();
        Map<Integer, Integer> numbers = new HashMap<>();
        walls.layer().cells().forEach((column, row, value) -> {
            int number = numbers.computeIfAbsent(value, unseen -> {
                WallGroup.CellCollision blocked =
                        Objects.requireNonNull(walls.byCellValue().get(unseen));
                if (blocked.isOpen()) {
                    return 0;
                }
                palette.add(tile(blocked.outlines().stream()
                        .map(outline -> object(0, 0, outline.points(), outline.filled(), CustomProperties.NONE))
                        .toList()));
                return palette.size();
            });
            cells.set(column, row, number);
        });
        Layer.Header original = walls.layer().header();
        return new Layer.Tiles(hidden(original.offsetX(), original.offsetY(), properties), cells, palette);
    }

    Layer shapes(List<Shape> shapes, CustomProperties properties) {
        return new Layer.Objects(
                hidden(0, 0, properties),
                shapes.stream()
                        .map(shape -> object(shape, CustomProperties.NONE))
                        .toList(),
                true);
    }

    /** A layer with each portal's outline and label, and nothing else of it. */
    Layer portals(List<Portal> portals, CustomProperties properties) {
        List<MapObject> objects = portals.stream()
                .map(portal -> object(
                        portal.area(),
                        portal.label().isEmpty()
                                ? CustomProperties.NONE
                                : CustomProperties.of(Map.of("map_label", portal.label()))))
                .toList();
        return new Layer.Objects(hidden(0, 0, properties), objects, true);
    }

    private Tile tile(List<MapObject> shapes) {
        TileAnimation look = TileAnimation.still(new ImageRegion(blank, 0, 0, grid.tileWidth(), grid.tileHeight()));
        return new Tile(
                Tile.TilesetStyle.PLAIN, grid.tileWidth(), grid.tileHeight(), look, "", CustomProperties.NONE, shapes);
    }

    /** Points are written relative to the first, which keeps the numbers short. */
    private MapObject object(Shape shape, CustomProperties properties) {
        Point2D first = inSteps(shape.points().get(0));
        List<Point2D> points = shape.points().stream()
                .map(this::inSteps)
                .<Point2D>map(point -> new Point2D.Double(
                        (point.getX() - first.getX()) / precision, (point.getY() - first.getY()) / precision))
                .toList();
        return object(
                first.getX() / precision, first.getY() / precision, points, shape instanceof Shape.Polygon, properties);
    }

    private Point2D inSteps(Position position) {
        Point2D pixels = worldToObject.transform(new Point2D.Double(position.tileX(), position.tileY()), null);
        return new Point2D.Double(Math.rint(pixels.getX() * precision), Math.rint(pixels.getY() * precision));
    }

    private static MapObject object(
            double x, double y, List<Point2D> points, boolean filled, CustomProperties properties) {
        MapObject.ShapeType form = filled ? MapObject.ShapeType.POLYGON : MapObject.ShapeType.POLYLINE;
        return new MapObject(0, "", "", form, x, y, 0, 0, 0, points, null, 0, null, true, 1, properties);
    }

    private static Layer.Header hidden(double offsetX, double offsetY, CustomProperties properties) {
        return new Layer.Header(
                "", "", null, offsetX, offsetY, Parallax.NONE, 1, false, Layer.Header.NO_TINT, properties);
    }
}
