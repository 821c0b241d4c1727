package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.bake.SnapRounding;
import dev.ninegrid.nav.bake.TriangleMerger;
import dev.ninegrid.nav.bake.Triangulation;
import dev.ninegrid.nav.bake.WallOutlines;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.nav.index.HubLabelBuilder;
import dev.ninegrid.nav.index.HubLabels;
import dev.ninegrid.nav.index.IndexBudget;
import dev.ninegrid.nav.index.VisibilityGraph;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.mesh.PolygonLocator;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.WallSlide;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the centre of a round unit may be, as convex polygons. It never changes, and any thread may use it. */
public final class NavMesh {
    /** The largest radius: 1,000 tiles. */
    public static final int MAX_RADIUS = 1_000 * Position.PER_TILE;

    private static final long INDEX_STEPS = 1_000_000_000;
    private static final long INDEX_BYTES = 180_000_000;

    private final WallOutlines walls;
    public final int clearance;
    public final SegmentTree wallEdges;
    public final HalfEdgeMesh mesh;
    public final WallCorners corners;
    public final DeadEnds deadEnds;
    public final PolygonLocator locator;
    public final MeshBoundary boundary;
    private volatile @Nullable HubLabels labels;

    private NavMesh(WallOutlines walls, int radius) {
        this.walls = walls;
        clearance = WallOutlines.clearance(radius);
        wallEdges = SegmentTree.inAnyOrder(walls.outlines());
        mesh = TriangleMerger.merge(new Triangulation(SnapRounding.segments(walls.grown(radius))));
        corners = new WallCorners(mesh);
        deadEnds = new DeadEnds(mesh);
        locator = new PolygonLocator(mesh);
        boundary = new MeshBoundary(mesh, locator, wallEdges, clearance);
    }

    /**
     * Bakes the ground inside the bounds that is at least the radius from every wall and from the bounds' edge.
     *
     * @param radius the unit's, in thousandths of a tile; at 0 paths touch walls, but never pass between two that touch
     * @throws IllegalArgumentException if the radius, a coordinate or the walls' complexity is past its limit
     */
    public static NavMesh bake(Bounds bounds, List<Shape> walls, int radius) {
        if (radius < 0 || radius > MAX_RADIUS) {
            throw new IllegalArgumentException("A unit's radius cannot be %s tiles. Give one from 0 to %d."
                    .formatted((double) radius / Position.PER_TILE, MAX_RADIUS / Position.PER_TILE));
        }
        ShapeConversions.requireInWorld(bounds.minX(), bounds.minY());
        ShapeConversions.requireInWorld(bounds.maxX(), bounds.maxY());
        return new NavMesh(new WallOutlines(bounds, walls, radius > 0), radius);
    }

    /** Whether there is nowhere to stand. */
    public boolean isEmpty() {
        return mesh.polygonCount() == 0;
    }

    /** Whether a unit may stand here. The mesh's outline counts, but for points where two walls touch. */
    public boolean contains(Position position) {
        return walls.bounds().contains(position) && locator.polygonAt(PlaneMath.point(position)) != HalfEdgeMesh.NONE;
    }

    /**
     * The way of a unit that keeps to a heading: straight over open ground, and along the walls that it meets aslant.
     * It ends early in a corner, or at a wall met nearly head on. Every JVM gives the same answer.
     *
     * @param heading in degrees clockwise from east
     * @return the points to walk to in turn; empty if the unit cannot move that way
     */
    @Internal
    public List<Position> slide(Position from, int heading, int distance) {
        return isEmpty() ? List.of() : new WallSlide(this, heading, distance).from(PlaneMath.point(from));
    }

    public int polygonCount() {
        return mesh.polygonCount();
    }

    /** A new list of the convex polygons, each clockwise on screen. */
    public List<Shape.Polygon> polygons() {
        return IntStream.range(0, mesh.polygonCount())
                .mapToObj(p -> new Shape.Polygon(Arrays.stream(mesh.outline(p))
                        .mapToObj(PlaneMath::position)
                        .toList()))
                .toList();
    }

    /**
     * Builds the index, which makes searches much faster and no less exact. Path finders use it as soon as it is there.
     * This takes seconds on a large map, so call it on a background thread. It gives up when that thread is interrupted,
     * and leaves it interrupted, or when the map is too large for the index's budget.
     *
     * @return whether the index is there
     */
    public boolean index() {
        return index(new IndexBudget(INDEX_STEPS, INDEX_BYTES));
    }

    boolean index(IndexBudget budget) {
        if (labels == null) {
            try {
                labels = new HubLabels(HubLabelBuilder.label(new VisibilityGraph(this, budget), budget), corners);
            } catch (CancellationException gaveUp) {
                return false;
            }
        }
        return true;
    }

    public NavMesh atRadiusZero() {
        return new NavMesh(walls, 0);
    }

    @Nullable
    HubLabels labels() {
        return labels;
    }
}
