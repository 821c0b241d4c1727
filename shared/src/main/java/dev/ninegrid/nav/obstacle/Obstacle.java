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
    static final Comparator<Bounds> BOX_ORDER = Comparator.comparingInt(Bounds::minX)
            .thenComparingInt(Bounds::minY)
            .thenComparingInt(Bounds::maxX)
            .thenComparingInt(Bounds::maxY);

    static final Comparator<Obstacle> BY_POSITION = Comparator.comparing(obstacle -> obstacle.box, BOX_ORDER);

    final Bounds box;
    final BoxOutline outline;

    /** A small number that no other obstacle of the same set has, by which searches index their arrays. */
    final int slot;

    /** The segments of the mesh's boundary that touch the outline, in rising order. */
    final int[] wallContacts;

    /** A bit for each vertex that is on the mesh and clear of its boundary. A path can bend only around those. */
    final int verticesOnGround;

    /** The {@link MeshLocation#maskOf} bits of the polygons that hold its vertices. */
    final long polygonMask;

    private final MeshLocation[] locations;

    /** For each vertex and each way to turn around it, what is in view. Filled in on first use. */
    private final AtomicReferenceArray<View> views;

    /** The corners of the mesh that a sweep has found, and a mask of the polygons that it has seen. */
    static final class View {
        final int[] corners;
        final long polygonMask;

        private View(VisibleCornerSweep sweep) {
            corners = sweep.foundCorners();
            polygonMask = sweep.polygonMask();
        }

        boolean hasCorner(int wanted) {
            for (int corner : corners) {
                if (corner == wanted) {
                    return true;
                }
            }
            return false;
        }
    }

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
        long mask = 0;
        for (int vertex = 0; vertex < locations.length; vertex++) {
            locations[vertex] = new MeshLocation();
            baked.locator().locate(outline.vertex(vertex), locations[vertex]);
            if (locations[vertex].isOnMesh() && !isOnWall(walls, outline.vertex(vertex))) {
                onGround |= 1 << vertex;
                mask |= locations[vertex].polygonMask();
            }
        }
        verticesOnGround = onGround;
        polygonMask = mask;
        views = new AtomicReferenceArray<>(2 * locations.length);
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

    /** Where on the bare mesh a path can go after it has turned left or right around a vertex. */
    View view(int vertex, boolean turnsLeft, VisibleCornerSweep sweep) {
        int index = 2 * vertex + (turnsLeft ? 1 : 0);
        View view = views.get(index);
        if (view == null) {
            long ahead = outline.vertex(vertex + 1) - outline.vertex(vertex);
            long behind = outline.vertex(vertex - 1) - outline.vertex(vertex);
            long right = turnsLeft ? -ahead : ahead;
            long left = turnsLeft ? behind : -behind;
            sweep.from(locations[vertex], x(right), y(right), x(left), y(left));
            view = new View(sweep);
            views.lazySet(index, view);
        }
        return view;
    }
}
