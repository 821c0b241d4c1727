package dev.ninegrid.api;

import java.util.Optional;

/**
 * A region of the map: an object in Tiled that has a class or a name, or that a property refers to. A point or a line
 * covers everything within half a tile of it.
 *
 * <p>Find areas with {@link Zone#areas}, and react to units in them with {@link Event.AreaEntered} and
 * {@link Event.AreaLeft}.
 */
public interface Area {
    /** The object's ID in Tiled, which stays the same when the map is edited. It is never 0. */
    int id();

    /** The object's name in Tiled; empty if it has none. */
    String name();

    /** The object's class in Tiled; empty if it has none. */
    String type();

    /**
     * The value of a custom property as text, or the default from the object's class. An object reference gives an ID
     * for {@link Zone#area}.
     *
     * @param name matched ignoring letter case, spaces, underscores and dashes. A member of a class or an item of a
     *     list follows a dot, as in {@code drops.0.item}
     * @return empty if the object has no such property
     */
    Optional<String> property(String name);

    /** Whether the point is inside the area's shape. */
    boolean contains(Point point);

    /** The middle of the area's bounding box. It may lie in a wall, or outside a concave shape. */
    Point center();

    /**
     * A random point of open ground in the area, drawn from {@link Zone#random}. If none is found, it is open ground
     * near the area. For a point object, it is that point.
     */
    Point randomPoint();
}
