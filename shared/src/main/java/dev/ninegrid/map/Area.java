package dev.ninegrid.map;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An object of a map that has a class or a name, for a game's rules to find.
 *
 * @param id Tiled's, which outlasts edits; negative if it has none of its own
 * @param type its class in Tiled
 */
public record Area(int id, String name, String type, Shape shape, Map<String, String> properties) {
    public Area {
        properties = Map.copyOf(properties);
    }

    /** In a class or a property's name, letter case, spaces, underscores and dashes make no difference. */
    public static String key(String word) {
        return Text.key(word);
    }

    static List<Area> allOf(TileMap map, Ground ground) {
        var areas = new ArrayList<Area>();
        var ids = new HashSet<>(Set.of(0));
        for (Layer layer : map.layers()) {
            if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    if (object.form() != MapObject.Form.TEXT
                            && !(object.name().isBlank() && object.type().isBlank())) {
                        areas.add(new Area(
                                ids.add(object.id()) ? object.id() : -1 - areas.size(),
                                Text.printable(object.name()).strip(),
                                Text.printable(object.type()).strip(),
                                ground.object(object, layer.header()),
                                flatten(object.properties().over(layer.header().properties()))));
                    }
                }
            }
        }
        return areas.stream().filter(area -> !area.shape().points().isEmpty()).toList();
    }

    private static Map<String, String> flatten(Properties properties) {
        var all = new HashMap<String, String>();
        for (Properties level = properties; level != null; level = level.inherited()) {
            level.own()
                    .forEach((key, value) -> all.putIfAbsent(key, value.text().strip()));
        }
        all.values().removeIf(String::isEmpty);
        return all;
    }
}
