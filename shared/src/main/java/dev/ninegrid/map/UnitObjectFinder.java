package dev.ninegrid.map;

import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds the objects that stand for units. */
final class UnitObjectFinder {
    /** Half of the number of units that a zone can hold. */
    private static final int MAX_OBJECTS = 50_000;

    private record ObjectInLayer(MapObject object, Layer.Header layer) {}

    private UnitObjectFinder() {}

    static List<UnitObject> of(TileMap map, WorldShapeBuilder shapeBuilder, String file) {
        List<ObjectInLayer> found = map.layers().stream()
                .filter(Layer.Objects.class::isInstance)
                .flatMap(layer -> ((Layer.Objects) layer)
                        .objects().stream()
                                .filter(object -> isUnit(object, layer.header()))
                                .map(object -> new ObjectInLayer(object, layer.header())))
                .toList();
        if (found.size() > MAX_OBJECTS) {
            throw new BadMapException(
                    file, "the map has over " + MapText.count(MAX_OBJECTS) + " objects with 'unit'. Split the map.");
        }
        Map<Integer, Long> uses =
                found.stream().collect(Collectors.groupingBy(one -> one.object().id(), Collectors.counting()));
        var units = new ArrayList<UnitObject>();
        for (ObjectInLayer one : found) {
            MapObject object = one.object();
            Shape shape = shapeBuilder.object(object, one.layer());
            if (!shape.points().isEmpty()) {
                CustomProperties properties =
                        object.properties().over(one.layer().properties());
                int id = uses.getOrDefault(object.id(), 0L) == 1 ? object.id() : 0;
                var area = new Area(
                        // A range of ids that cannot collide with those given to other areas that have none.
                        id != 0 ? id : Integer.MIN_VALUE + units.size(),
                        MapText.printable(object.name()).strip(),
                        MapText.printable(object.type()).strip(),
                        shape,
                        properties.texts());
                units.add(new UnitObject(
                        id,
                        Objects.requireNonNull(properties.get(UnitObject.PROPERTY))
                                .text(),
                        placeIn(shape, object.tile() != null && !map.grid().hasDiamondCells()),
                        area,
                        properties,
                        labelOf(object, id, file)));
            }
        }
        return List.copyOf(units);
    }

    /** Returns the map without its unit objects, which are neither drawn nor walls. */
    static TileMap removedFrom(TileMap map) {
        List<Layer> layers = map.layers().stream()
                .map(layer -> layer instanceof Layer.Objects objects
                        ? new Layer.Objects(
                                layer.header(),
                                objects.objects().stream()
                                        .filter(object -> !isUnit(object, layer.header()))
                                        .toList(),
                                objects.topDown())
                        : layer)
                .toList();
        return new TileMap(map.grid(), map.extent(), layers, map.background(), map.parallaxOrigin(), map.properties());
    }

    /** Warns of tiles with the {@code unit} property that are painted on a tile layer, where they spawn nothing. */
    static List<UserMessage> warningsOf(TileMap map) {
        return map.layers().stream()
                .filter(layer -> layer instanceof Layer.Tiles tiles
                        && tiles.palette().stream()
                                .anyMatch(tile -> tile.properties().get(UnitObject.PROPERTY) != null))
                .map(layer -> UserMessage.of(
                        "%s: layer %s is painted with a tile that has the property 'unit', but only objects are"
                                + " spawned. Put the tile on an object layer, with Insert Tile.",
                        layer.header().place(),
                        MapText.quoteInMessage(layer.header().name()).map(MapText::printable)))
                .toList();
    }

    private static boolean isUnit(MapObject object, Layer.Header layer) {
        return object.shapeType() != MapObject.ShapeType.TEXT
                && object.properties().over(layer.properties()).get(UnitObject.PROPERTY) != null;
    }

    /** The middle of the shape or, for a picture that stands upright, of its lowest tile. */
    private static Position placeIn(Shape shape, boolean isUpright) {
        IntSummaryStatistics x = shape.points().stream().mapToInt(Position::x).summaryStatistics();
        IntSummaryStatistics y = shape.points().stream().mapToInt(Position::y).summaryStatistics();
        int top = isUpright ? Math.max(y.getMin(), y.getMax() - Position.PER_TILE) : y.getMin();
        return new Position((int) (((long) x.getMin() + x.getMax()) / 2), (int) (((long) top + y.getMax()) / 2));
    }

    private static UserMessage labelOf(MapObject object, int id, String file) {
        return UserMessage.of(
                "%s, object%s",
                MapText.printable(file),
                MapText.printable((object.id() == 0 ? "" : " " + object.id())
                        + (object.name().isBlank() ? "" : " " + MapText.quote(object.name()))
                        + (id == 0 ? String.format(Locale.ROOT, " at x %.0f, y %.0f", object.x(), object.y()) : "")));
    }
}
