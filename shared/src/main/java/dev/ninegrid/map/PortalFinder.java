package dev.ninegrid.map;

import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the portals that lead to other maps. */
final class PortalFinder {
    private record PortalProperties(String text, @Nullable Position arrival, String label) {}

    private PortalFinder() {}

    /** Returns all portals on tile layers, and the portal objects that the filter accepts. */
    static List<Portal> of(TileMap map, WorldShapeBuilder shapeBuilder, Predicate<MapObject> chosen) {
        List<Portal> portals = new ArrayList<>();
        for (Layer layer : map.layers()) {
            Layer.Header header = layer.header();
            if (layer instanceof Layer.Tiles tiles) {
                addCells(tiles, shapeBuilder, portals);
            } else if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    PortalProperties to = destination(object.properties().over(header.properties()));
                    if (to != null && chosen.test(object)) {
                        portals.add(new Portal(
                                MapText.printable(object.name()),
                                shapeBuilder.object(object, header),
                                to.text(),
                                to.arrival(),
                                to.label()));
                    }
                }
            }
        }
        return portals.stream()
                .filter(portal -> !portal.area().points().isEmpty())
                .toList();
    }

    private static void addCells(Layer.Tiles layer, WorldShapeBuilder shapeBuilder, List<Portal> portals) {
        Layer.Header header = layer.header();
        String name = MapText.printable(header.name());
        PortalProperties ofLayer = destination(header.properties());
        if (ofLayer != null) {
            shapeBuilder
                    .cells(layer, value -> true)
                    .forEach(area ->
                            portals.add(new Portal(name, area, ofLayer.text(), ofLayer.arrival(), ofLayer.label())));
            return;
        }
        List<@Nullable PortalProperties> ofTiles = new ArrayList<>();
        layer.palette().forEach(tile -> ofTiles.add(destination(tile.properties())));
        if (ofTiles.stream().anyMatch(Objects::nonNull)) {
            layer.cells().forEach((column, row, value) -> {
                PortalProperties to = ofTiles.get(Layer.Tiles.paletteIndex(value));
                if (to != null) {
                    portals.add(new Portal(
                            name, shapeBuilder.cell(column, row, header), to.text(), to.arrival(), to.label()));
                }
            });
        }
    }

    private static @Nullable PortalProperties destination(CustomProperties properties) {
        CustomProperties.Property labelled = properties.get("maplabel");
        String label = labelled == null ? "" : MapText.printable(labelled.text());
        CustomProperties.Property map = properties.get("destmap");
        if (map == null) {
            CustomProperties.Property url = properties.get("exiturl");
            return url == null || namesNothing(url.text()) ? null : new PortalProperties(url.text(), null, label);
        }
        if (!PortalDestination.parse(map.text()).entry().isEmpty() && inheritsCoordinatesOnly(properties)) {
            return new PortalProperties(map.text(), null, label);
        }
        CustomProperties.Property x = properties.get("destx");
        CustomProperties.Property y = properties.get("desty");
        if ((x == null) != (y == null)) {
            throw new BadMapException(
                    map.place(), "this portal has only one of dest_x and dest_y. Give both, or neither.");
        }
        return new PortalProperties(
                namesNothing(map.text()) ? "" : map.text(),
                x == null || y == null ? null : Position.ofTiles(coordinate(x), coordinate(y)),
                label);
    }

    /**
     * Whether dest_map is set at a more specific level than the coordinates, which then come from defaults such as a
     * class whose members are 0.
     */
    private static boolean inheritsCoordinatesOnly(CustomProperties properties) {
        for (CustomProperties level = properties; level != null; level = level.inherited()) {
            if (level.own().containsKey("destx") || level.own().containsKey("desty")) {
                return false;
            }
            if (level.own().containsKey("destmap")) {
                return true;
            }
        }
        return false;
    }

    private static boolean namesNothing(String destination) {
        var link = PortalDestination.parse(destination);
        return link.path().isEmpty() && link.entry().isEmpty();
    }

    /** A whole number names a tile, and so means its middle. */
    private static double coordinate(CustomProperties.Property value) {
        double tiles = value.tiles(-MapLimits.FARTHEST_TILE, MapLimits.FARTHEST_TILE);
        return tiles == Math.rint(tiles) ? tiles + 0.5 : tiles;
    }
}
