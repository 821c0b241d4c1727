package dev.ninegrid.nav;

import dev.ninegrid.Internal;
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

    private final Walls walls;
    final int clearance;
    final Segments wallEdges;
    final Mesh mesh;
    final Corners corners;
    final Pockets pockets;
    final Locator locator;
    final Shore shore;
    private volatile @Nullable HubLabels labels;

    private NavMesh(Walls walls, int radius) {
        this.walls = walls;
        clearance = Walls.clearance(radius);
        wallEdges = Segments.inAnyOrder(walls.outlines());
        mesh = Merger.merge(new Triangulation(Noding.segments(walls.grown(radius))));
        corners = new Corners(mesh);
        pockets = new Pockets(mesh);
        locator = new Locator(mesh);
        shore = new Shore(mesh, locator, wallEdges, clearance);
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
        Drawn.requireInWorld(bounds.minX(), bounds.minY());
        Drawn.requireInWorld(bounds.maxX(), bounds.maxY());
        return new NavMesh(new Walls(bounds, walls, radius > 0), radius);
    }

    /** Whether there is nowhere to stand. */
    public boolean isEmpty() {
        return mesh.polygonCount() == 0;
    }

    /** Whether a unit may stand here. The mesh's outline counts, but for points where two walls touch. */
    public boolean contains(Position position) {
        return walls.bounds().contains(position) && locator.polygonAt(Plane.point(position)) != Mesh.NONE;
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
        return isEmpty() ? List.of() : new Slide(this, heading, distance).from(Plane.point(from));
    }

    public int polygonCount() {
        return mesh.polygonCount();
    }

    /** A new list of the convex polygons, each clockwise on screen. */
    public List<Shape.Polygon> polygons() {
        return IntStream.range(0, mesh.polygonCount())
                .mapToObj(p -> new Shape.Polygon(
                        Arrays.stream(mesh.outline(p)).mapToObj(Plane::position).toList()))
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
        return index(new Budget(INDEX_STEPS, INDEX_BYTES));
    }

    boolean index(Budget budget) {
        if (labels == null) {
            try {
                labels = new HubLabels(Labeller.label(new VisibilityGraph(this, budget), budget), corners);
            } catch (CancellationException gaveUp) {
                return false;
            }
        }
        return true;
    }

    NavMesh atRadiusZero() {
        return new NavMesh(walls, 0);
    }

    @Nullable
    HubLabels labels() {
        return labels;
    }
}
