package dev.ninegrid.api;

import java.util.Optional;

/** An object in the Tiled map that has a class or a name. A point or a line reaches half a tile round it. */
public interface Area {
    /** Its ID in Tiled, which stays when the map is edited. It is never 0. */
    int id();

    String name();

    /** Its class in Tiled. */
    String type();

    /** A custom property. In its name, letter case, spaces, underscores and dashes make no difference. */
    Optional<String> property(String name);

    boolean contains(Point point);

    /** A point of open ground in it, or else the nearest to it. For a Tiled point, that point. */
    Point randomPoint();
}
