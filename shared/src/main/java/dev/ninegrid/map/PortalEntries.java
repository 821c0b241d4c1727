package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The named places of a map at which portals arrive. An entry is marked as in WorkAdventure, or is any object with a
 * name.
 */
@Internal
public final class PortalEntries {
    public static final PortalEntries NONE = new PortalEntries();

    private final Map<String, List<Shape>> marked = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Shape>> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private PortalEntries() {}

    public static PortalEntries of(GameMap map) {
        var entries = new PortalEntries();
        TileMap model = map.model();
        var shapeBuilder = new WorldShapeBuilder(model);
        for (Layer layer : model.layers()) {
            Layer.Header header = layer.header();
            if (MapText.key(header.name()).equals("start")
                    || isTrue(textOf(header.properties().get("startlayer")))) {
                entries.addLayer(layer, shapeBuilder);
            }
        }
        for (Area area : map.areas()) {
            add(
                    isTrue(area.property("start").orElse("")) ? entries.marked : entries.named,
                    area.name(),
                    List.of(area.shape()));
        }
        return entries;
    }

    private void addLayer(Layer layer, WorldShapeBuilder shapeBuilder) {
        Layer.Header header = layer.header();
        var shapes = new ArrayList<Shape>();
        if (layer instanceof Layer.Tiles tiles) {
            shapes.addAll(shapeBuilder.cells(tiles, value -> true));
            tiles.cells().forEach((column, row, value) -> {
                String name = textOf(tiles.tile(value).properties().get("start"));
                if (!name.isEmpty()) {
                    add(marked, name, List.of(shapeBuilder.cell(column, row, header)));
                }
            });
        } else if (layer instanceof Layer.Objects objects) {
            objects.objects().stream()
                    .filter(object -> object.shapeType() != MapObject.ShapeType.TEXT)
                    .map(object -> shapeBuilder.object(object, header))
                    .filter(shape -> !shape.points().isEmpty())
                    .forEach(shapes::add);
        }
        add(marked, header.name(), shapes);
        if (!pathOf(header).equals(header.name())) {
            add(marked, pathOf(header), shapes);
        }
    }

    /** A layer in a group can also be named as {@code group/layer}. */
    private static String pathOf(Layer.Header header) {
        Layer.Header group = header.group();
        return group == null || group.name().isEmpty() ? header.name() : pathOf(group) + "/" + header.name();
    }

    private static void add(Map<String, List<Shape>> table, String name, List<Shape> shapes) {
        if (!name.isBlank() && !shapes.isEmpty()) {
            table.computeIfAbsent(name.strip(), first -> new ArrayList<>()).addAll(shapes);
        }
    }

    private static String textOf(CustomProperties.@Nullable Property value) {
        return value == null ? "" : value.text();
    }

    private static boolean isTrue(String text) {
        return List.of("true", "yes", "1").contains(MapText.key(text));
    }

    /** Empty if the map has no such entry. Letter case makes no difference. */
    public List<Shape> shapesOf(String name) {
        return List.copyOf(marked.getOrDefault(name, named.getOrDefault(name, List.of())));
    }
}
