package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An object of a map that has the property {@code unit}.
 *
 * @param id Tiled's object id; 0 if it has none, or shares it with another of these objects
 * @param kind the unit's kind, as written in the map
 * @param label names the file and the object, for messages
 */
@Internal
public record UnitObject(
        int id, String kind, Position position, Area area, CustomProperties properties, UserMessage label) {
    static final String PROPERTY = "unit";

    /** Its other properties that are not blank, by their names as written. A class's members follow a dot. */
    public Map<String, String> values() {
        var values = new LinkedHashMap<String, String>();
        collect("", properties, values);
        values.keySet().removeIf(name -> Area.key(name).equals(PROPERTY));
        return values;
    }

    private static void collect(String prefix, CustomProperties level, Map<String, String> values) {
        for (CustomProperties.Property value : level.effective().values()) {
            if (value.type() == CustomProperties.PropertyType.CLASS
                    || value.type() == CustomProperties.PropertyType.LIST) {
                collect(prefix + value.name() + ".", value.members(), values);
            } else if (!value.text().isBlank()) {
                values.put(prefix + value.name(), value.whole());
            }
        }
    }
}
