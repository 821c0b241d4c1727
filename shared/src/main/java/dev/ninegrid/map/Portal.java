package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An area that leads to another map.
 *
 * @param name the object's or the layer's name, which may be empty
 * @param destination the path or URL as the map gives it
 * @param arrival where a unit appears there; null for the {@link #entry}, or else one of that map's spawn areas
 * @param label what the large map shows beside it, which may be empty; unlike the name, it is sent to clients
 */
public record Portal(
        String name,
        Shape area,
        String destination,
        @Nullable Position arrival,
        String label) {
    @Internal
    public Portal {}

    /**
     * The other map's path from this map's folder, with forward slashes and no extension. For a URL or an absolute
     * path, it starts with a slash. It is empty for the same map, and in a map that a server has sent.
     */
    public String map() {
        return PortalDestination.parse(destination).path();
    }

    /** The name of the entry at which a unit appears there; empty for none. */
    public String entry() {
        return PortalDestination.parse(destination).entry();
    }
}
