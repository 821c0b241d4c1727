package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.world.Shape;
import java.util.Map;
import java.util.Optional;

/**
 * An object of a map that has a class or a name, or that a property refers to, for a game's rules to find.
 *
 * @param id Tiled's object id, which stays the same when the map is edited; negative if it has none of its own
 * @param type its class in Tiled
 * @param properties by their names in lower case, without spaces, underscores and dashes; none is blank. A class's
 *     member or a list's item follows a dot, as in {@code drops.0.item}
 */
public record Area(int id, String name, String type, Shape shape, Map<String, String> properties) {
    @Internal
    public Area {}

    /** In the property's name, letter case, spaces, underscores and dashes make no difference. */
    public Optional<String> property(String propertyName) {
        return Optional.ofNullable(properties.get(key(propertyName)));
    }

    /** Returns a key that is the same for all spellings of a class or property name. */
    @Internal
    public static String key(String word) {
        return MapText.key(word);
    }
}
