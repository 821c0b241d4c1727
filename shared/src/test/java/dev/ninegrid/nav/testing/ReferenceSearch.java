package dev.ninegrid.nav.testing;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** Dijkstra over every pair of vertices that see each other, as JTS judges it. It shares no code with the navmesh. */
public final class ReferenceSearch {
    private final GeometryFactory factory = new GeometryFactory();
    private final Geometry open;
    private final RelateNG ground;
    private final List<Coordinate> vertices;
    private final double[][] legs;

    private ReferenceSearch(Geometry open) {
        this.open = open;
        ground = RelateNG.prepare(open);
        vertices = Arrays.stream(open.getCoordinates()).distinct().toList();
        legs = new double[vertices.size()][vertices.size()];
        for (int i = 0; i < legs.length; i++) {
            for (int j = 0; j < i; j++) {
                legs[i][j] = leg(vertices.get(i), vertices.get(j));
                legs[j][i] = legs[i][j];
            }
        }
    }

    /** On the ground that the mesh covers, less its obstacles, each a hair larger so that those which touch leave no way between them. Null where two walls touch in a point, which this search would slip by. */
    public static ReferenceSearch on(NavMesh mesh) {
        Geometry open = union(mesh.polygons(), 0);
        int rings = 0;
        for (int i = 0; i < open.getNumGeometries(); i++) {
            rings += 1 + ((Polygon) open.getGeometryN(i)).getNumInteriorRing();
        }
        boolean touches = Arrays.stream(open.getCoordinates()).distinct().count() < open.getNumPoints() - rings;
        for (Bounds box : mesh.obstacles()) {
            Geometry outline = union(List.of(NavMesh.obstacleOutline(box, mesh.radius())), 0);
            var mitred = new BufferParameters(1, BufferParameters.CAP_FLAT, BufferParameters.JOIN_MITRE, 2);
            open = OverlayNGRobust.overlay(open, BufferOp.bufferOp(outline, 1.0 / 1024, mitred), OverlayNG.DIFFERENCE);
        }
        return touches ? null : new ReferenceSearch(open);
    }

    /** Round the walls as drawn, each a hair larger so that those which touch leave no way between them. */
    public static ReferenceSearch around(MeshFixture sketch) {
        Geometry map = union(List.of(Shape.rectangle(sketch.bounds())), 0);
        return new ReferenceSearch(sketch.walls().isEmpty() ? map : map.difference(union(sketch.walls(), 1.0 / 1024)));
    }

    private static Geometry union(List<? extends Shape> shapes, double growth) {
        var factory = new GeometryFactory();
        var parts = new ArrayList<Geometry>();
        for (Shape shape : shapes) {
            var ring = new ArrayList<>(shape.points());
            ring.add(ring.get(0));
            Polygon part = factory.createPolygon(
                    ring.stream().map(RouteChecker::coordinate).toArray(Coordinate[]::new));
            var box = part.getEnvelopeInternal();
            box.expandBy(growth);
            parts.add(growth == 0 ? part : factory.toGeometry(box));
        }
        return OverlayNGRobust.union(parts, factory);
    }

    public boolean covers(Position point) {
        return ground.evaluate(factory.createPoint(RouteChecker.coordinate(point)), RelatePredicate.covers());
    }

    /** How near to the goal a walk from a covered point can come. */
    public double nearestApproach(Position from, Position goal) {
        Geometry start = factory.createPoint(RouteChecker.coordinate(from));
        return IntStream.range(0, open.getNumGeometries())
                .mapToObj(open::getGeometryN)
                .filter(part -> part.intersects(start))
                .findFirst()
                .orElseThrow()
                .distance(factory.createPoint(RouteChecker.coordinate(goal)));
    }

    private double leg(Coordinate from, Coordinate to) {
        boolean clear = from.equals(to)
                || ground.evaluate(factory.createLineString(new Coordinate[] {from, to}), RelatePredicate.covers());
        return clear ? from.distance(to) : Double.POSITIVE_INFINITY;
    }

    /** Infinite where there is no way. */
    public double length(Position from, Position to) {
        double shortest = leg(RouteChecker.coordinate(from), RouteChecker.coordinate(to));
        double[] costs = vertices.stream()
                .mapToDouble(vertex -> leg(RouteChecker.coordinate(from), vertex))
                .toArray();
        boolean[] done = new boolean[costs.length];
        while (true) {
            int nearest = -1;
            for (int i = 0; i < costs.length; i++) {
                if (!done[i] && costs[i] < shortest && (nearest < 0 || costs[i] < costs[nearest])) {
                    nearest = i;
                }
            }
            if (nearest < 0) {
                return shortest;
            }
            done[nearest] = true;
            shortest = Math.min(shortest, costs[nearest] + leg(vertices.get(nearest), RouteChecker.coordinate(to)));
            for (int i = 0; i < costs.length; i++) {
                costs[i] = Math.min(costs[i], costs[nearest] + legs[nearest][i]);
            }
        }
    }
}
