package dev.ninegrid.api;

import java.util.Optional;

/**
 * An object in the Tiled map that has a class or a name, or that a property refers to. A point or a line reaches half a
 * tile round it.
 */
public interface Area {
    /** Its ID in Tiled, which stays when the map is edited. It is never 0. */
    int id();

    String name();

    /** Its class in Tiled. */
    String type();

    /**
     * A custom property as text, or its class's default. In its name, letter case, spaces, underscores and dashes make no
     * difference. A member of a class or an item of a list follows a dot, as in {@code drops.0.item}. An object
     * reference gives an ID for {@link Zone#area}.
     */
    Optional<String> property(String name);

    boolean contains(Point point);

    /** The middle of its bounding box, which may lie in a wall, or outside a concave shape. */
    Point center();

    /** A point of open ground in it, or else the nearest to it. For a Tiled point, that point. */
    Point randomPoint();
}
