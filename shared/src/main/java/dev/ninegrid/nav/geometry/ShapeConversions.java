package dev.ninegrid.nav.geometry;

import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.PolygonExtracter;

/** Cleans up shapes as map authors draw them, and converts between packed points and JTS geometry. */
public final class ShapeConversions {
    private ShapeConversions() {}

    /** The shape's points without repeats; a polygon's last point differs from its first. */
    public static long[] points(Shape shape) {
        long[] points = new long[shape.points().size()];
        int count = 0;
        for (Position position : shape.points()) {
            requireInWorld(position.x(), position.y());
            long point = PlaneMath.point(position);
            if (count == 0 || points[count - 1] != point) {
                points[count++] = point;
            }
        }
        if (shape instanceof Shape.Polygon && count > 1 && points[0] == points[count - 1]) {
            count--;
        }
        return count == points.length ? points : Arrays.copyOf(points, count);
    }

    public static void requireInWorld(int x, int y) {
        if (Math.max(Math.abs((long) x), Math.abs((long) y)) > Position.LIMIT) {
            throw new IllegalArgumentException("The point %s is more than %d tiles from the origin. Move it closer."
                    .formatted(new Position(x, y), Position.LIMIT / Position.PER_TILE));
        }
    }

    /** Takes a ring of at least three points. The result may be invalid. */
    public static Polygon polygon(long[] ring) {
        return new GeometryFactory().createPolygon(closed(ring));
    }

    /** The valid polygons that cover what an outline encloses, if anything. */
    public static List<Polygon> filled(Polygon outline) {
        List<?> parts = PolygonExtracter.getPolygons(GeometryFixer.fix(outline));
        return parts.stream()
                .map(Polygon.class::cast)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    public static Coordinate[] closed(long[] ring) {
        var coordinates = new Coordinate[ring.length + 1];
        for (int i = 0; i < coordinates.length; i++) {
            long point = ring[i % ring.length];
            coordinates[i] = new Coordinate(PlaneMath.x(point), PlaneMath.y(point));
        }
        return coordinates;
    }

    public static long point(Coordinate coordinate) {
        return PlaneMath.rounded(coordinate.x, coordinate.y);
    }
}
