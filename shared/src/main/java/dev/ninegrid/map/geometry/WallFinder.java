package dev.ninegrid.map.geometry;

import dev.ninegrid.map.geometry.WallGroup.CellCollision;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.ScreenOutline;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileGrid;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.map.model.TilePlacement;
import dev.ninegrid.world.Shape;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a map's walls. Hidden layers and objects block just as visible ones do. */
public final class WallFinder {
    private static final Set<String> COLLISION_CLASSES = Set.of("collision", "collisionline");
    private static final String COLLIDES = "collides";

    private final TileGrid grid;
    private final WorldShapeBuilder shapeBuilder;
    private final WallConventions conventions;
    private final List<WallGroup> groups = new ArrayList<>();

    private WallFinder(TileGrid grid, WorldShapeBuilder shapeBuilder, WallConventions conventions) {
        this.conventions = conventions;
        this.grid = grid;
        this.shapeBuilder = shapeBuilder;
    }

    public static List<WallGroup> of(TileMap map, WorldShapeBuilder shapeBuilder, WallNames names) {
        var finder = new WallFinder(map.grid(), shapeBuilder, new WallConventions(map, names));
        map.layers().forEach(finder::add);
        if (!map.grid().hasSquareCells()) {
            finder.addRaggedEdge(map.extent());
        }
        return finder.groups.stream().filter(group -> !group.shapes().isEmpty()).toList();
    }

    /** The layers on which something is marked as see-through, although none of the marked things is a wall. */
    public static List<String> layersMarkedInVain(TileMap map, WallNames names) {
        var finder = new WallFinder(map.grid(), new WorldShapeBuilder(map), new WallConventions(map, names));
        List<String> found = new ArrayList<>();
        for (Layer layer : map.layers()) {
            if (WallConventions.marksSeeThrough(layer)) {
                finder.groups.clear();
                finder.add(layer);
                if (finder.groups.stream().noneMatch(WallGroup::seeThrough)) {
                    found.add(layer.header().name());
                }
            }
        }
        return found;
    }

    private void add(Layer layer) {
        if (layer instanceof Layer.Tiles tiles) {
            addCells(tiles);
        } else if (layer instanceof Layer.Objects objects) {
            addObjects(objects);
        }
    }

    private void addCells(Layer.Tiles layer) {
        Layer.Header header = layer.header();
        boolean solid = header.properties().flag(COLLIDES, conventions.blocksByName(header));
        Optional<Boolean> ofLayer = conventions.statedBy(header.properties());
        Predicate<Tile> blocks = tile -> {
            boolean byProperty = ofLayer.orElse(true)
                    && conventions.statedBy(tile.properties()).or(() -> ofLayer).orElse(false);
            return tile.properties()
                    .flag(COLLIDES, solid || byProperty || !tile.shapes().isEmpty());
        };
        if (layer.palette().stream().noneMatch(blocks) || !header.properties().flag(COLLIDES, true)) {
            return;
        }
        Predicate<Tile> seeThrough = tile -> WallConventions.isSeeThrough(tile.properties(), tile.type(), header);
        addCells(layer, blocks.and(seeThrough.negate()), false);
        addCells(layer, blocks.and(seeThrough), true);
    }

    private void addCells(Layer.Tiles layer, Predicate<Tile> blocks, boolean seeThrough) {
        if (layer.palette().stream().noneMatch(blocks)) {
            return;
        }
        Layer.Header header = layer.header();
        Map<Integer, CellCollision> kinds = new HashMap<>();
        Function<Integer, CellCollision> work = value -> blocks.test(layer.tile(value))
                ? blocked(layer.tile(value), value & FlipFlags.ALL, header)
                : new CellCollision(false, List.of());
        List<Shape> walls = new ArrayList<>(shapeBuilder.cells(
                layer, value -> kinds.computeIfAbsent(value, work).wholeCell()));
        if (kinds.values().stream().anyMatch(kind -> !kind.outlines().isEmpty())) {
            layer.cells().forEach((column, row, value) -> {
                for (ScreenOutline outline : kinds.computeIfAbsent(value, work).outlines()) {
                    walls.add(shapeBuilder.inCell(outline, column, row, header));
                }
            });
        }
        groups.add(new WallGroup.OfCells(walls, layer, kinds, seeThrough));
    }

    private CellCollision blocked(Tile tile, int flips, Layer.Header layer) {
        List<ScreenOutline> outlines = shapesOf(tile, TilePlacement.inCell(grid, tile, flips));
        shapeBuilder.reserve(outlines, layer);
        boolean whole = outlines.isEmpty() || (outlines.size() == 1 && isWholeCell(outlines.get(0)));
        return new CellCollision(whole, whole ? List.of() : outlines);
    }

    private boolean isWholeCell(ScreenOutline outline) {
        List<Point2D> corners = grid.corners();
        List<Point2D> points = outline.points();
        if (!outline.filled() || points.size() != corners.size()) {
            return false;
        }
        // Every side must be a side of the cell, or the outline could be a bow tie.
        for (int i = 0; i < points.size(); i++) {
            int here = corners.indexOf(points.get(i));
            int apart = Math.abs(here - corners.indexOf(points.get((i + 1) % points.size())));
            if (here < 0 || (apart != 1 && apart != corners.size() - 1)) {
                return false;
            }
        }
        return points.containsAll(corners);
    }

    private void addObjects(Layer.Objects layer) {
        boolean collisionLayer = conventions.blocksByName(layer.header());
        List<Shape> opaque = new ArrayList<>();
        List<Shape> seeThrough = new ArrayList<>();
        for (MapObject object : layer.objects()) {
            wallsOf(object, layer.header(), collisionLayer)
                    .filter(wall -> !wall.points().isEmpty())
                    .forEach(wall -> (WallConventions.isSeeThrough(object.properties(), object.type(), layer.header())
                                    ? seeThrough
                                    : opaque)
                            .add(wall));
        }
        groups.add(new WallGroup.OfShapes(opaque, false));
        if (!seeThrough.isEmpty()) {
            groups.add(new WallGroup.OfShapes(seeThrough, true));
        }
    }

    private Stream<Shape> wallsOf(MapObject object, Layer.Header layer, boolean collisionLayer) {
        Tile tile = object.tile();
        boolean shaped = tile != null && !tile.shapes().isEmpty();
        boolean byProperty = conventions
                .statedBy(object.properties())
                .or(() -> conventions.statedBy(layer.properties()))
                .orElse(false);
        boolean marked =
                shaped || collisionLayer || byProperty || COLLISION_CLASSES.contains(MapText.key(object.type()));
        boolean byDefault = object.shapeType() != MapObject.ShapeType.TEXT
                && layer.properties().flag(COLLIDES, marked);
        if (!object.properties().flag(COLLIDES, byDefault)) {
            return Stream.empty();
        }
        return tile != null && shaped
                ? shapesOf(tile, TilePlacement.ofObject(grid, object, tile)).stream()
                        .map(outline -> shapeBuilder.shape(outline, layer))
                : Stream.of(shapeBuilder.object(object, layer));
    }

    private static List<ScreenOutline> shapesOf(Tile tile, AffineTransform placement) {
        return TilePlacement.collisionShapes(tile).stream()
                .map(outline -> outline.transformed(placement))
                .toList();
    }

    /** Staggered cells leave notches along their bounds. The ring of cells around the map fills them. */
    private void addRaggedEdge(Rectangle cells) {
        Layer.Header plain = Layer.Header.plain("the map's edge");
        List<Shape> walls = new ArrayList<>();
        for (int column = cells.x - 1; column <= cells.x + cells.width; column++) {
            walls.add(shapeBuilder.cell(column, cells.y - 1, plain));
            walls.add(shapeBuilder.cell(column, cells.y + cells.height, plain));
        }
        for (int row = cells.y; row < cells.y + cells.height; row++) {
            walls.add(shapeBuilder.cell(cells.x - 1, row, plain));
            walls.add(shapeBuilder.cell(cells.x + cells.width, row, plain));
        }
        groups.add(new WallGroup.MapEdge(walls));
    }
}
