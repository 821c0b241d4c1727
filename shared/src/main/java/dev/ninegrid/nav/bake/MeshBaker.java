package dev.ninegrid.nav.bake;

import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;

/** Runs the steps of baking: grows the walls, splits them where they cross, triangulates, and merges the triangles. */
public final class MeshBaker {
    private MeshBaker() {}

    /**
     * Bakes the mesh for units of this radius.
     *
     * @throws IllegalArgumentException if the grown walls have too many edges or crossings
     */
    public static BakedMesh bake(WallOutlines walls, int radius) {
        HalfEdgeMesh mesh = TriangleMerger.merge(new Triangulation(SnapRounding.segments(walls.grown(radius))));
        return BakedMesh.of(
                walls.bounds(), WallOutlines.clearance(radius), SegmentTree.inAnyOrder(walls.outlines()), mesh);
    }
}
