package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;

/**
 * The result of baking a map for one unit radius: the mesh, and the lookup structures that are derived from it.
 *
 * @param bounds the map's bounds
 * @param clearance how far the mesh keeps from the walls
 * @param wallEdges the walls as they were drawn, and the map's edge
 */
public record BakedMesh(
        Bounds bounds,
        int clearance,
        SegmentTree wallEdges,
        HalfEdgeMesh mesh,
        WallCorners corners,
        DeadEnds deadEnds,
        PolygonLocator locator,
        MeshBoundary boundary) {

    /** Builds the lookup structures for a mesh. */
    public static BakedMesh of(Bounds bounds, int clearance, SegmentTree wallEdges, HalfEdgeMesh mesh) {
        var locator = new PolygonLocator(mesh);
        var corners = new WallCorners(mesh);
        return new BakedMesh(
                bounds,
                clearance,
                wallEdges,
                mesh,
                corners,
                new DeadEnds(mesh, corners),
                locator,
                new MeshBoundary(mesh, locator, wallEdges, clearance));
    }

    public boolean isEmpty() {
        return mesh.polygonCount() == 0;
    }

    /** Whether a unit may stand here. */
    public boolean contains(Position position) {
        return bounds.contains(position) && locator.polygonAt(PlaneMath.point(position)) != HalfEdgeMesh.NONE;
    }
}
