package dev.ninegrid.nav.testing;

import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;

/** Measures the distance to a sketch's walls as they were drawn, by brute force and without the navmesh. */
public final class RouteChecker {
    private final List<Coordinate[]> outlines = new ArrayList<>();
    private final List<Coordinate[]> filled = new ArrayList<>();

    public RouteChecker(MeshFixture sketch) {
        outlines.add(outline(Shape.rectangle(sketch.bounds())));
        for (Shape wall : sketch.walls()) {
            outlines.add(outline(wall));
            if (wall instanceof Shape.Polygon) {
                filled.add(outline(wall));
            }
        }
    }

    private static Coordinate[] outline(Shape shape) {
        var points = new ArrayList<>(shape.points());
        points.add(points.get(shape instanceof Shape.Polygon ? 0 : points.size() - 1));
        return points.stream().map(RouteChecker::coordinate).toArray(Coordinate[]::new);
    }

    static Coordinate coordinate(Position position) {
        return new Coordinate(position.x(), position.y());
    }

    /** Zero inside a wall. */
    public double clearance(Position point) {
        return clearance(point, point);
    }

    double clearance(Position from, Position to) {
        double least = Double.MAX_VALUE;
        for (Coordinate[] ring : filled) {
            if (PointLocation.isInRing(coordinate(from), ring)) {
                return 0;
            }
        }
        for (Coordinate[] line : outlines) {
            for (int i = 1; i < line.length; i++) {
                least = Math.min(
                        least, Distance.segmentToSegment(coordinate(from), coordinate(to), line[i - 1], line[i]));
            }
        }
        return least;
    }

    public double clearance(Position from, Route route) {
        double least = Double.MAX_VALUE;
        Position at = from;
        for (Position corner : route.corners()) {
            least = Math.min(least, clearance(at, corner));
            at = corner;
        }
        return least;
    }
}
