package dev.ninegrid.bench.paths;

import dev.ninegrid.world.Position;
import java.util.List;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.FindNearestPolyResult;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.QueryFilter;
import org.recast4j.detour.StraightPathItem;

/**
 * The comparison: recast4j's search on one tile with a bounding-volume tree, reusing all that it can between queries.
 */
final class DetourPathFinder {
    private final NavMeshQuery query;
    private final QueryFilter filter = new DefaultQueryFilter();
    private final float[] halfExtents;
    private final int polygonCount;

    /** @param reach how far from a point to look for its polygon, in tiles; the less, the faster */
    DetourPathFinder(NavMeshDataCreateParams mesh, float reach) {
        query = new NavMeshQuery(new NavMesh(NavMeshBuilder.createNavMeshData(mesh), mesh.nvp, 0));
        halfExtents = new float[] {reach, 2, reach};
        polygonCount = mesh.polyCount;
    }

    static float[] point(Position position) {
        return new float[] {(float) position.tileX(), 0, (float) position.tileY()};
    }

    int polygonCount() {
        return polygonCount;
    }

    /** The path's points, the start included. It is empty where the mesh has no polygon near an end. */
    List<StraightPathItem> find(float[] from, float[] to) {
        FindNearestPolyResult start = query.findNearestPoly(from, halfExtents, filter).result;
        FindNearestPolyResult goal = query.findNearestPoly(to, halfExtents, filter).result;
        if (start.getNearestRef() == 0 || goal.getNearestRef() == 0) {
            return List.of();
        }
        List<Long> corridor = query.findPath(
                        start.getNearestRef(),
                        goal.getNearestRef(),
                        start.getNearestPos(),
                        goal.getNearestPos(),
                        filter)
                .result;
        return query.findStraightPath(start.getNearestPos(), goal.getNearestPos(), corridor, Integer.MAX_VALUE, 0)
                .result;
    }

    /** The length in tiles, with the steps onto and off the mesh; NaN if the path does not come within reach. */
    double length(BenchmarkQuery query) {
        float[] at = point(query.start());
        float[] goal = point(query.goal());
        double tiles = 0;
        for (StraightPathItem item : find(at, goal)) {
            tiles += distance(at, item.getPos());
            at = item.getPos();
        }
        return distance(at, goal) <= 2 * halfExtents[0] ? tiles + distance(at, goal) : Double.NaN;
    }

    private static double distance(float[] a, float[] b) {
        return Math.hypot(a[0] - b[0], a[2] - b[2]);
    }
}
