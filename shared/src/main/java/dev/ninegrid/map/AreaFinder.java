package dev.ninegrid.map;

import dev.ninegrid.map.geometry.WorldShapeBuilder;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Finds the objects that have a class or a name, or that a property refers to. */
final class AreaFinder {
    private AreaFinder() {}

    static List<Area> of(TileMap map, WorldShapeBuilder shapeBuilder) {
        var areas = new ArrayList<Area>();
        Set<Integer> referenced = referencedIds(map);
        var ids = new HashSet<>(Set.of(0));
        for (Layer layer : map.layers()) {
            if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    if (isArea(object) || referenced.contains(object.id())) {
                        areas.add(new Area(
                                ids.add(object.id()) ? object.id() : -1 - areas.size(),
                                MapText.printable(object.name()).strip(),
                                MapText.printable(object.type()).strip(),
                                shapeBuilder.object(object, layer.header()),
                                object.properties()
                                        .over(layer.header().properties())
                                        .texts()));
                    }
                }
            }
        }
        return areas.stream().filter(area -> !area.shape().points().isEmpty()).toList();
    }

    private static Set<Integer> referencedIds(TileMap map) {
        Set<Integer> ids = new HashSet<>();
        Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        addReferences(map.properties(), visited, ids);
        for (Layer layer : map.layers()) {
            if (layer instanceof Layer.Objects objects) {
                addReferences(layer.header().properties(), visited, ids);
                objects.objects().forEach(object -> addReferences(object.properties(), visited, ids));
            }
        }
        return ids;
    }

    /** Visits properties that many objects inherit only once. */
    private static void addReferences(CustomProperties properties, Set<Object> visited, Set<Integer> ids) {
        for (CustomProperties level = properties; level != null; level = level.inherited()) {
            if (visited.add(level.own())) {
                for (CustomProperties.Property value : level.own().values()) {
                    if (value.type() == CustomProperties.PropertyType.OBJECT
                            && value.text().matches("[1-9][0-9]{0,8}")) {
                        ids.add(Integer.parseInt(value.text()));
                    }
                    addReferences(value.members(), visited, ids);
                }
            }
        }
    }

    private static boolean isArea(MapObject object) {
        return object.shapeType() != MapObject.ShapeType.TEXT
                && !(object.name().isBlank() && object.type().isBlank());
    }
}
