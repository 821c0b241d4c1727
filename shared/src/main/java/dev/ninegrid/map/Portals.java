package dev.ninegrid.map;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the ways to other maps. */
final class Portals {
    private record Destination(String text, @Nullable Position arrival) {}

    private Portals() {}

    /** Of the portals that are objects, it takes only the chosen. */
    static List<Portal> of(TileMap map, Ground ground, Predicate<MapObject> chosen) {
        List<Portal> portals = new ArrayList<>();
        for (Layer layer : map.layers()) {
            Layer.Header header = layer.header();
            if (layer instanceof Layer.Tiles tiles) {
                addCells(tiles, ground, portals);
            } else if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    Destination to = destination(object.properties().over(header.properties()));
                    if (to != null && chosen.test(object)) {
                        portals.add(new Portal(
                                Text.printable(object.name()), ground.object(object, header), to.text(), to.arrival()));
                    }
                }
            }
        }
        return portals.stream()
                .filter(portal -> !portal.area().points().isEmpty())
                .toList();
    }

    private static void addCells(Layer.Tiles layer, Ground ground, List<Portal> portals) {
        Layer.Header header = layer.header();
        String name = Text.printable(header.name());
        Destination ofLayer = destination(header.properties());
        if (ofLayer != null) {
            ground.cells(layer, value -> true)
                    .forEach(area -> portals.add(new Portal(name, area, ofLayer.text(), ofLayer.arrival())));
            return;
        }
        List<@Nullable Destination> ofTiles = new ArrayList<>();
        layer.palette().forEach(tile -> ofTiles.add(destination(tile.properties())));
        if (ofTiles.stream().anyMatch(Objects::nonNull)) {
            layer.cells().forEach((column, row, value) -> {
                Destination to = ofTiles.get(Layer.Tiles.paletteIndex(value));
                if (to != null) {
                    portals.add(new Portal(name, ground.cell(column, row, header), to.text(), to.arrival()));
                }
            });
        }
    }

    private static @Nullable Destination destination(Properties properties) {
        Properties.Value map = properties.get("destmap");
        if (map == null) {
            Properties.Value url = properties.get("exiturl");
            return url == null || namesNothing(url.text()) ? null : new Destination(url.text(), null);
        }
        Properties.Value x = properties.get("destx");
        Properties.Value y = properties.get("desty");
        if ((x == null) != (y == null)) {
            throw new BadMapException(
                    map.place(), "this portal has only one of dest_x and dest_y. Give both, or neither.");
        }
        return new Destination(
                namesNothing(map.text()) ? "" : map.text(),
                x == null || y == null ? null : Position.ofTiles(coordinate(x), coordinate(y)));
    }

    private static boolean namesNothing(String destination) {
        var link = MapLink.parse(destination);
        return link.path().isEmpty() && link.entry().isEmpty();
    }

    /** A whole number names a tile, and so means its middle. */
    private static double coordinate(Properties.Value value) {
        double tiles = value.tiles(-Limits.FARTHEST_TILE, Limits.FARTHEST_TILE);
        return tiles == Math.rint(tiles) ? tiles + 0.5 : tiles;
    }
}
