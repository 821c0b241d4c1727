package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.bake.MeshBaker;
import dev.ninegrid.nav.bake.WallOutlines;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.nav.index.HubLabels;
import dev.ninegrid.nav.index.IndexBudget;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.search.WallSlide;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The area where the centre of a round unit may be, as convex polygons. Any thread may use it, and its geometry never
 * changes.
 */
public final class NavMesh {
    /** The largest radius: 1,000 tiles. */
    public static final int MAX_RADIUS = 1_000 * Position.PER_TILE;

    private static final long INDEX_STEPS = 1_000_000_000;
    private static final long INDEX_BYTES = 180_000_000;

    private final WallOutlines walls;
    private final BakedMesh baked;
    private volatile @Nullable HubLabels labels;

    private NavMesh(WallOutlines walls, int radius) {
        this.walls = walls;
        baked = MeshBaker.bake(walls, radius);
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
        return baked.isEmpty();
    }

    /** Whether a unit may stand here. Points on the mesh's boundary count, except where two walls touch. */
    public boolean contains(Position position) {
        return baked.contains(position);
    }

    /**
     * Returns the path of a unit that holds a heading: straight over open ground, and sliding along walls that it meets
     * at an angle. The path ends early in a corner, or at a wall met nearly head on. Every JVM gives the same result.
     *
     * @param heading in degrees clockwise from east
     * @return the points to walk to in turn; empty if the unit cannot move that way
     */
    @Internal
    public List<Position> slide(Position from, int heading, int distance) {
        return isEmpty() ? List.of() : new WallSlide(baked, heading, distance).from(PlaneMath.point(from));
    }

    public int polygonCount() {
        return baked.mesh().polygonCount();
    }

    /** A new list of the convex polygons, each clockwise on screen. */
    public List<Shape.Polygon> polygons() {
        HalfEdgeMesh mesh = baked.mesh();
        return IntStream.range(0, mesh.polygonCount())
                .mapToObj(p -> new Shape.Polygon(Arrays.stream(mesh.outline(p))
                        .mapToObj(PlaneMath::position)
                        .toList()))
                .toList();
    }

    /**
     * Builds the path index, which makes searches much faster and keeps them exact. Path finders use it as soon as it
     * is ready. This takes seconds on a large map, so call it on a background thread. It gives up if the map is too
     * large for the index's budget, or if the thread is interrupted; the interrupt flag then stays set.
     *
     * @return whether the index was built
     */
    public boolean index() {
        return index(new IndexBudget(INDEX_STEPS, INDEX_BYTES));
    }

    boolean index(IndexBudget budget) {
        if (labels == null) {
            try {
                labels = HubLabels.build(baked, budget);
            } catch (CancellationException gaveUp) {
                return false;
            }
        }
        return true;
    }

    /** The data that the packages below this one work on. */
    @Internal
    public BakedMesh baked() {
        return baked;
    }

    /** Bakes the same walls again for a unit with no radius. */
    @Internal
    public BakedMesh bakeAtRadiusZero() {
        return MeshBaker.bake(walls, 0);
    }

    @Nullable
    HubLabels labels() {
        return labels;
    }
}
