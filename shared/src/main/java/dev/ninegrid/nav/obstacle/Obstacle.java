package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import dev.ninegrid.world.Bounds;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * One box on a baked mesh. Nothing here depends on other boxes, so all versions of a mesh that have the box share this
 * object, and any thread may use it.
 */
final class Obstacle {
    /** An order that does not depend on when the boxes were added. */
    static final Comparator<Obstacle> BY_POSITION = Comparator.comparing(
            obstacle -> obstacle.box,
            Comparator.comparingInt(Bounds::minX)
                    .thenComparingInt(Bounds::minY)
                    .thenComparingInt(Bounds::maxX)
                    .thenComparingInt(Bounds::maxY));

    final Bounds box;
    final BoxOutline outline;

    /** A small number that no other obstacle of the same set has, by which searches index their arrays. */
    final int slot;

    /** The segments of the mesh's boundary that touch the outline, in rising order. */
    final int[] wallContacts;

    /** A bit for each vertex that is on the mesh and clear of its boundary. A path can bend only around those. */
    final int verticesOnGround;

    private final MeshLocation[] locations;

    /** For each vertex and each way to turn around it, the mesh's corners in view. Filled in on first use. */
    private final AtomicReferenceArray<int[]> cornersInView;

    Obstacle(BakedMesh baked, Bounds box, int slot) {
        this.box = box;
        this.slot = slot;
        outline = new BoxOutline(box, baked.clearance());
        SegmentTree walls = baked.boundary().edges();
        var contacts = new IntList();
        double reach = PlaneMath.length(outline.maxX - outline.minX, outline.maxY - outline.minY) / 2 + 2;
        walls.forEachWithin(outline.centre(), reach, wall -> {
            if (outline.touches(walls.start(wall), walls.end(wall))) {
                contacts.add(wall);
            }
        });
        wallContacts = contacts.toArray();
        locations = new MeshLocation[outline.size()];
        int onGround = 0;
        for (int vertex = 0; vertex < locations.length; vertex++) {
            locations[vertex] = new MeshLocation();
            baked.locator().locate(outline.vertex(vertex), locations[vertex]);
            if (locations[vertex].isOnMesh() && !isOnWall(walls, outline.vertex(vertex))) {
                onGround |= 1 << vertex;
            }
        }
        verticesOnGround = onGround;
        cornersInView = new AtomicReferenceArray<>(2 * locations.length);
    }

    private boolean isOnWall(SegmentTree walls, long point) {
        for (int wall : wallContacts) {
            if (PlaneMath.isOnSegment(point, walls.start(wall), walls.end(wall))) {
                return true;
            }
        }
        return false;
    }

    MeshLocation location(int vertex) {
        return locations[vertex];
    }

    /** The mesh's corners to which a path can go on after it has turned left or right around a vertex. */
    int[] cornersInView(int vertex, boolean turnsLeft, VisibleCornerSweep sweep) {
        int index = 2 * vertex + (turnsLeft ? 1 : 0);
        int[] corners = cornersInView.get(index);
        if (corners == null) {
            long ahead = outline.vertex(vertex + 1) - outline.vertex(vertex);
            long behind = outline.vertex(vertex - 1) - outline.vertex(vertex);
            long right = turnsLeft ? -ahead : ahead;
            long left = turnsLeft ? behind : -behind;
            sweep.from(locations[vertex], x(right), y(right), x(left), y(left));
            corners = sweep.foundCorners();
            cornersInView.lazySet(index, corners);
        }
        return corners;
    }
}
