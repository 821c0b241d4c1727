package dev.ninegrid.world;

import java.util.List;

/** A wall or an area on a map. */
public sealed interface Shape {
    List<Position> points();

    static Polygon rectangle(Bounds bounds) {
        return new Polygon(List.of(
                new Position(bounds.minX(), bounds.minY()),
                new Position(bounds.maxX(), bounds.minY()),
                new Position(bounds.maxX(), bounds.maxY()),
                new Position(bounds.minX(), bounds.maxY())));
    }

    /** A filled polygon as its author drew it: it may wind in either direction, cross itself or have no area. */
    record Polygon(List<Position> points) implements Shape {
        public Polygon {
            points = List.copyOf(points);
        }
    }

    /** A line with no thickness. With one point, it is that point. */
    record Polyline(List<Position> points) implements Shape {
        public Polyline {
            points = List.copyOf(points);
        }
    }
}
