package dev.ninegrid.nav.placement;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Triangle;
import org.locationtech.jts.triangulate.polygon.PolygonTriangulator;

/**
 * A walkable triangle, or a single walkable point, on which units can spawn.
 *
 * @param polygon the mesh polygon that it lies in
 * @param weight its area; the points of one spawn area together weigh as much as a tile
 */
record SpawnTriangle(int polygon, Coordinate a, Coordinate b, Coordinate c, double weight) {
    private static final double TILE_AREA = (double) Position.PER_TILE * Position.PER_TILE;
    private static final int MAX_POINTS_PER_LEG = 256;

    /** The walkable parts of a spawn area; none where it is blocked. */
    static List<SpawnTriangle> of(BakedMesh baked, Shape area) {
        long[] points = ShapeConversions.points(area);
        var patches = new ArrayList<SpawnTriangle>();
        if (baked.isEmpty()) {
            return patches;
        }
        if (area instanceof Shape.Polygon && points.length >= 3) {
            for (Polygon part : ShapeConversions.filled(ShapeConversions.polygon(points))) {
                Geometry triangles = PolygonTriangulator.triangulate(part);
                for (int i = 0; i < triangles.getNumGeometries(); i++) {
                    addClipped(baked, triangles.getGeometryN(i), patches);
                }
            }
        }
        return patches.isEmpty() ? along(baked, points) : patches;
    }

    static List<SpawnTriangle> ofRegion(HalfEdgeMesh mesh, int region) {
        var patches = new ArrayList<SpawnTriangle>();
        for (int p = 0; p < mesh.polygonCount(); p++) {
            if (mesh.region(p) == region) {
                addFan(p, List.of(ShapeConversions.closed(mesh.outline(p))), patches);
            }
        }
        return patches;
    }

    private static void addClipped(BakedMesh baked, Geometry triangle, List<SpawnTriangle> patches) {
        HalfEdgeMesh mesh = baked.mesh();
        Envelope box = triangle.getEnvelopeInternal();
        List<Coordinate> whole = List.of(triangle.getCoordinates()).subList(0, 3);
        baked.locator()
                .forEachNear(
                        (int) box.getMinX(), (int) box.getMinY(), (int) box.getMaxX(), (int) box.getMaxY(), polygon -> {
                            List<Coordinate> rest = whole;
                            for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
                                rest = leftOf(mesh.start(edge), mesh.end(edge), rest);
                            }
                            addFan(polygon, rest, patches);
                        });
    }

    private static List<Coordinate> leftOf(long from, long to, List<Coordinate> convex) {
        var kept = new ArrayList<Coordinate>();
        for (int i = 0; i < convex.size(); i++) {
            Coordinate point = convex.get(i);
            Coordinate next = convex.get((i + 1) % convex.size());
            double side = side(from, to, point);
            double nextSide = side(from, to, next);
            if (side >= 0) {
                kept.add(point);
            }
            if (side * nextSide < 0) {
                double share = side / (side - nextSide);
                kept.add(new Coordinate(point.x + share * (next.x - point.x), point.y + share * (next.y - point.y)));
            }
        }
        return kept;
    }

    private static double side(long from, long to, Coordinate point) {
        return (PlaneMath.x(to) - PlaneMath.x(from)) * (point.y - PlaneMath.y(from))
                - (PlaneMath.y(to) - PlaneMath.y(from)) * (point.x - PlaneMath.x(from));
    }

    private static void addFan(int polygon, List<Coordinate> convex, List<SpawnTriangle> patches) {
        for (int i = 2; i < convex.size(); i++) {
            double area = Triangle.area(convex.get(0), convex.get(i - 1), convex.get(i));
            if (area >= 0.5) {
                patches.add(new SpawnTriangle(polygon, convex.get(0), convex.get(i - 1), convex.get(i), area));
            }
        }
    }

    /**
     * Samples a line every half tile. If no sample is walkable, those that are only too close to a wall are moved onto
     * the mesh.
     */
    private static List<SpawnTriangle> along(BakedMesh baked, long[] line) {
        var samples = new ArrayList<Long>();
        for (int i = 0; i < line.length; i++) {
            long next = line[Math.min(i + 1, line.length - 1)];
            int steps =
                    (int) Math.min(MAX_POINTS_PER_LEG, 1 + 2 * PlaneMath.distance(line[i], next) / Position.PER_TILE);
            for (int step = 0; step < steps; step++) {
                samples.add(PlaneMath.between(line[i], next, (double) step / steps));
            }
        }
        var walkable = new ArrayList<>(samples);
        walkable.removeIf(point -> baked.locator().polygonAt(point) == HalfEdgeMesh.NONE);
        if (walkable.isEmpty()) {
            for (long point : samples) {
                long entry = baked.boundary().entryPoint(point);
                if (PlaneMath.distance(point, entry) <= 1.5 * baked.clearance() + MeshBoundary.TOLERANCE
                        && baked.locator().polygonAt(entry) != HalfEdgeMesh.NONE
                        && !baked.wallEdges().cross(point, entry)) {
                    walkable.add(entry);
                }
            }
        }
        var patches = new ArrayList<SpawnTriangle>();
        for (long point : walkable) {
            var at = new Coordinate(PlaneMath.x(point), PlaneMath.y(point));
            patches.add(new SpawnTriangle(baked.locator().polygonAt(point), at, at, at, TILE_AREA / walkable.size()));
        }
        return patches;
    }

    /** Returns a uniformly distributed point. Rounding may leave it just off the mesh. */
    long randomPoint(RandomGenerator random) {
        double toB = random.nextDouble();
        double toC = random.nextDouble();
        if (toB + toC > 1) {
            toB = 1 - toB;
            toC = 1 - toC;
        }
        return PlaneMath.rounded(
                a.x + toB * (b.x - a.x) + toC * (c.x - a.x), a.y + toB * (b.y - a.y) + toC * (c.y - a.y));
    }
}
