package dev.ninegrid.bench.paths;

import dev.ninegrid.bench.detour.DetourPolygons;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.Arrays;
import java.util.List;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.recast.AreaModification;
import org.recast4j.recast.Heightfield;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastBuilder;
import org.recast4j.recast.RecastConfig;
import org.recast4j.recast.RecastConstants.PartitionType;
import org.recast4j.recast.RecastRasterization;
import org.recast4j.recast.Telemetry;

/** Builds Detour meshes from a grid map's navmesh, which is baked at radius 0 and has its vertices on whole tiles. */
final class DetourMeshes {
    private static final int GROUND = 1;

    /** How far Recast may move a wall, in tiles: the value in its demo. */
    private static final float EDGE_ERROR = 1.3f;

    private DetourMeshes() {}

    /** Exactly the polygons that Ninegrid searches. */
    static DetourPathFinder sameGeometry(NavMesh ground, Bounds bounds) {
        var same = new DetourPolygons(ground, Position.PER_TILE, Integer.MAX_VALUE);
        int[] vertices = same.vertices();
        return new DetourPathFinder(
                flatMesh(bounds, vertices, vertices.length / 3, same.polygons(), same.count(), same.width()), 0.01f);
    }

    /** What Recast builds from a voxel for each open tile. Its walls are simplified, so its paths may cut corners. */
    static DetourPathFinder simplified(NavMesh ground, Bounds bounds) {
        int columns = bounds.width() / Position.PER_TILE;
        int rows = bounds.height() / Position.PER_TILE;
        var voxels = new Heightfield(columns, rows, new float[3], farCorner(bounds), 1, 1, 0);
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                if (ground.contains(Position.ofTiles(x + 0.5, y + 0.5))) {
                    RecastRasterization.addSpan(voxels, x, y, 0, 1, GROUND, 1);
                }
            }
        }
        var config = new RecastConfig(
                PartitionType.WATERSHED,
                /* cellSize= */ 1,
                /* cellHeight= */ 1,
                /* agentMaxSlope= */ 45,
                /* filterLowHangingObstacles= */ false,
                /* filterLedgeSpans= */ false,
                /* filterWalkableLowHeightSpans= */ false,
                /* agentHeight= */ 3,
                /* agentRadius= */ 0,
                /* agentMaxClimb= */ 1,
                /* regionMinSize= */ 0,
                /* regionMergeSize= */ 20,
                /* edgeMaxLen= */ 0,
                EDGE_ERROR,
                /* vertsPerPoly= */ 6,
                /* detailSampleDist= */ 0,
                /* detailSampleMaxError= */ 0,
                new AreaModification(GROUND),
                /* buildMeshDetail= */ false);
        PolyMesh mesh = new RecastBuilder()
                .build(0, 0, List::of, config, voxels, new Telemetry())
                .getMesh();
        return new DetourPathFinder(
                flatMesh(bounds, mesh.verts, mesh.nverts, mesh.polys, mesh.npolys, mesh.nvp), EDGE_ERROR);
    }

    private static NavMeshDataCreateParams flatMesh(
            Bounds bounds, int[] vertices, int vertexCount, int[] polygons, int polygonCount, int width) {
        var mesh = new NavMeshDataCreateParams();
        mesh.verts = vertices;
        mesh.vertCount = vertexCount;
        mesh.polys = polygons;
        mesh.polyCount = polygonCount;
        mesh.nvp = width;
        mesh.polyAreas = new int[polygonCount];
        mesh.polyFlags = new int[polygonCount];
        Arrays.fill(mesh.polyFlags, GROUND);
        mesh.bmin = new float[3];
        mesh.bmax = farCorner(bounds);
        mesh.cs = 1;
        mesh.ch = 1;
        mesh.walkableClimb = 1;
        mesh.buildBvTree = true;
        return mesh;
    }

    private static float[] farCorner(Bounds bounds) {
        return new float[] {(float) bounds.maxX() / Position.PER_TILE, 4, (float) bounds.maxY() / Position.PER_TILE};
    }
}
