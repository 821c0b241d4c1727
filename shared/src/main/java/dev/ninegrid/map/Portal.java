package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An area that leads to another map.
 *
 * @param name the object's or the layer's name, which may be empty
 * @param map the other map's {@link GameMap#name}; empty in a map that a server has sent
 * @param arrival where a unit appears there; null for one of that map's spawn areas
 */
public record Portal(
        String name, Shape area, String map, @Nullable Position arrival) {
    @Internal
    public Portal {}
}
