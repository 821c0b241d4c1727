package dev.ninegrid.map;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.TileMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the objects that have a class or a name. */
final class Areas {
    private Areas() {}

    static List<Area> of(TileMap map, Ground ground) {
        var areas = new ArrayList<Area>();
        var ids = new HashSet<>(Set.of(0));
        for (Layer layer : map.layers()) {
            if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    if (isArea(object)) {
                        areas.add(new Area(
                                ids.add(object.id()) ? object.id() : -1 - areas.size(),
                                Text.printable(object.name()).strip(),
                                Text.printable(object.type()).strip(),
                                ground.object(object, layer.header()),
                                object.properties()
                                        .over(layer.header().properties())
                                        .texts()));
                    }
                }
            }
        }
        return areas.stream().filter(area -> !area.shape().points().isEmpty()).toList();
    }

    private static boolean isArea(MapObject object) {
        return object.form() != MapObject.Form.TEXT
                && !(object.name().isBlank() && object.type().isBlank());
    }
}
