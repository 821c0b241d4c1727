package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.bake.MeshBaker;
import dev.ninegrid.nav.bake.WallOutlines;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.ShapeConversions;
import dev.ninegrid.nav.index.CornerIndex;
import dev.ninegrid.nav.index.HubLabels;
import dev.ninegrid.nav.index.IndexBudget;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.obstacle.BoxOutline;
import dev.ninegrid.nav.obstacle.ObstacleSet;
import dev.ninegrid.nav.obstacle.ObstacleSlide;
import dev.ninegrid.nav.obstacle.UninflatedGeometry;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The area where the centre of a round unit may be, as convex polygons, less any obstacles. Any thread may use it, and its geometry never changes. Adding or removing an obstacle gives a new version, which shares the polygons and the index with this one.
 */
public final class NavMesh {
    /** The largest radius: 1,000 tiles. */
    public static final int MAX_RADIUS = 1_000 * Position.PER_TILE;

    public static final int MAX_OBSTACLES = 10_000;

    /** The least width and height of an obstacle: 0.01 tiles. */
    public static final int MIN_OBSTACLE_SIDE = 10;

    /** The greatest width and height of an obstacle: 1,024 tiles. */
    public static final int MAX_OBSTACLE_SIDE = 1_024 * Position.PER_TILE;

    private static final long INDEX_STEPS = 1_000_000_000;
    private static final long INDEX_BYTES = 180_000_000;

    private final WallOutlines walls;
    private final BakedMesh baked;
    private final int radius;
    private final ObstacleSet obstacles;

    /** Shared by all versions. */
    private final AtomicReference<@Nullable CornerIndex> index;

    private NavMesh(WallOutlines walls, int radius) {
        this.walls = walls;
        this.radius = radius;
        baked = MeshBaker.bake(walls, radius);
        obstacles = new ObstacleSet(baked);
        index = new AtomicReference<>();
    }

    private NavMesh(NavMesh other, ObstacleSet obstacles) {
        walls = other.walls;
        radius = other.radius;
        baked = other.baked;
        index = other.index;
        this.obstacles = obstacles;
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
                    .formatted(tiles(radius), MAX_RADIUS / Position.PER_TILE));
        }
        ShapeConversions.requireInWorld(bounds.minX(), bounds.minY());
        ShapeConversions.requireInWorld(bounds.maxX(), bounds.maxY());
        return new NavMesh(new WallOutlines(bounds, walls, radius > 0), radius);
    }

    /**
     * Returns a version of this mesh in which the box is a wall too. The box is grown by the radius, as walls are. It may overlap walls, other obstacles and the map's edge.
     *
     * @throws IllegalArgumentException if the box's size, a coordinate or the number of obstacles is past its limit
     */
    public NavMesh with(Bounds box) {
        ShapeConversions.requireInWorld(box.minX(), box.minY());
        ShapeConversions.requireInWorld(box.maxX(), box.maxY());
        if (Math.min(box.width(), box.height()) < MIN_OBSTACLE_SIDE
                || Math.max(box.width(), box.height()) > MAX_OBSTACLE_SIDE) {
            throw new IllegalArgumentException(
                    "An obstacle cannot be %s by %s tiles. Give each side a length from %s to %d."
                            .formatted(
                                    tiles(box.width()),
                                    tiles(box.height()),
                                    tiles(MIN_OBSTACLE_SIDE),
                                    MAX_OBSTACLE_SIDE / Position.PER_TILE));
        }
        if (obstacles.size() == MAX_OBSTACLES) {
            throw new IllegalArgumentException(
                    "A map can have at most %d obstacles. Remove some, or join neighbours into larger ones."
                            .formatted(MAX_OBSTACLES));
        }
        return new NavMesh(this, obstacles.with(box));
    }

    /**
     * Returns a version of this mesh without the box. A box that was added twice has to be removed twice.
     *
     * @throws IllegalArgumentException if the box is not an obstacle of this version
     */
    public NavMesh without(Bounds box) {
        ObstacleSet fewer = obstacles.without(box);
        if (fewer == null) {
            throw new IllegalArgumentException(
                    box + " is not an obstacle of this mesh. Pass the same bounds as when adding it.");
        }
        return new NavMesh(this, fewer);
    }

    /** Returns a version with exactly these obstacles. Those that this version has already cost nothing to add. */
    @Internal
    public NavMesh withObstacles(Collection<Bounds> boxes) {
        var missing = new HashMap<Bounds, Integer>();
        boxes.forEach(box -> missing.merge(box, 1, Integer::sum));
        NavMesh version = this;
        for (Bounds box : obstacles()) {
            if (missing.merge(box, -1, Integer::sum) < 0) {
                version = version.without(box);
            }
        }
        for (Bounds box : boxes) {
            if (missing.merge(box, -1, Integer::sum) >= 0) {
                version = version.with(box);
            }
        }
        return version;
    }

    /** A new list of the obstacles, as they were given. */
    public List<Bounds> obstacles() {
        return obstacles.boxes();
    }

    @Internal
    public int obstacleCount() {
        return obstacles.size();
    }

    /** The obstacles, as they were given, that come within the radius of the segment. */
    @Internal
    public List<Bounds> obstaclesAlong(Position from, Position to) {
        return obstacles.boxesAlong(PlaneMath.clampedPoint(from), PlaneMath.clampedPoint(to));
    }

    /** The area that an obstacle takes from the mesh for this radius. */
    @Internal
    public static Shape.Polygon obstacleOutline(Bounds box, int radius) {
        var outline = new BoxOutline(box, WallOutlines.clearance(radius));
        return new Shape.Polygon(IntStream.range(0, outline.size())
                .mapToObj(vertex -> PlaneMath.position(outline.vertex(vertex)))
                .toList());
    }

    @Internal
    public int radius() {
        return radius;
    }

    /** Whether there is nowhere to stand, even without obstacles. */
    public boolean isEmpty() {
        return baked.isEmpty();
    }

    /** Whether a unit may stand here. Points on the mesh's boundary count, except where two walls touch. */
    public boolean contains(Position position) {
        return obstacles.size() == 0
                ? baked.contains(position)
                : obstacles.isOpen(PlaneMath.clampedPoint(position))
                        && baked.bounds().contains(position);
    }

    /** Whether an obstacle covers a unit here, by more than the rounding of a walk along its side. */
    @Internal
    public boolean isBlocked(Position position) {
        long point = PlaneMath.clampedPoint(position);
        return obstacles.touches(point) && !obstacles.isOpen(obstacles.withoutRoundingError(point));
    }

    /**
     * The position itself if a unit may stand there, and otherwise the nearest place where it may, on its own side of the walls if possible. If there is no such place at all, the result is covered too.
     */
    @Internal
    public Position nearestOpen(Position position) {
        return PlaneMath.position(obstacles.entryPoint(PlaneMath.clampedPoint(position)));
    }

    /** Whether a path leads all the way to the goal. This needs no search. */
    public boolean canReach(Position from, Position to) {
        long entry = obstacles.entryPoint(PlaneMath.clampedPoint(from));
        return contains(to) && obstacles.isOpen(entry) && obstacles.areConnected(entry, PlaneMath.point(to));
    }

    /** Whether the position is on the map and in no wall or obstacle, even if a unit's body would not fit there. */
    @Internal
    public boolean isOpenFloor(Position position) {
        return contains(position)
                || (baked.bounds().contains(position)
                        && UninflatedGeometry.contains(obstacles, PlaneMath.point(position)));
    }

    /** Whether a unit can reach the goal or, if that is open floor too near a wall to stand on, get right beside it. */
    @Internal
    public boolean canTouch(Position from, Position to) {
        if (contains(to)) {
            return canReach(from, to);
        }
        return isOpenFloor(to)
                && UninflatedGeometry.isWithinTouch(
                        obstacles, PlaneMath.clampedPoint(nearestReachable(from, to)), PlaneMath.point(to));
    }

    /** Of the points to which a unit can walk, the nearest to the goal. */
    @Internal
    public Position nearestReachable(Position from, Position to) {
        long entry = obstacles.entryPoint(PlaneMath.clampedPoint(from));
        return obstacles.isOpen(entry)
                ? PlaneMath.position(obstacles.nearestReachable(entry, PlaneMath.clampedPoint(to)))
                : from;
    }

    /** Whether a unit can walk in a straight line. A start that rounding has left just off the mesh counts as on it. */
    @Internal
    public boolean isClear(Position from, Position to) {
        long start = obstacles.withoutRoundingError(PlaneMath.clampedPoint(from));
        return obstacles.isOpen(start) && obstacles.isClear(start, PlaneMath.clampedPoint(to));
    }

    /** Whether an obstacle blocks the rest of a walk that is clear of the walls. */
    @Internal
    public boolean isCut(Position from, List<Position> corners) {
        if (obstacles.size() == 0) {
            return false;
        }
        long at = obstacles.withoutRoundingError(PlaneMath.clampedPoint(from));
        for (int i = 0; i < corners.size(); i++) {
            long next = PlaneMath.clampedPoint(corners.get(i));
            long after = PlaneMath.clampedPoint(corners.get(Math.min(i + 1, corners.size() - 1)));
            if (obstacles.blocks(at, next) || obstacles.blocksBend(at, next, after)) {
                return true;
            }
            at = next;
        }
        return false;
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
        return isEmpty() ? List.of() : ObstacleSlide.trace(obstacles, PlaneMath.point(from), heading, distance);
    }

    public int polygonCount() {
        return baked.mesh().polygonCount();
    }

    /** A new list of the convex polygons, each clockwise on screen. Obstacles are not cut out of them. */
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

    /**
     * Builds the {@link #index}, and also the part of it that searches among obstacles otherwise fill in as they go.
     *
     * @return whether all of it was built
     */
    public boolean indexForObstacles() {
        return index() && Objects.requireNonNull(index.get()).complete();
    }

    boolean index(IndexBudget budget) {
        if (index.get() == null) {
            try {
                index.compareAndSet(null, new CornerIndex(baked, HubLabels.build(baked, budget)));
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
    CornerIndex cornerIndex() {
        return index.get();
    }

    ObstacleSet obstacleSet() {
        return obstacles;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean hasSameBakeAs(NavMesh other) {
        return baked == other.baked;
    }

    private static double tiles(int length) {
        return (double) length / Position.PER_TILE;
    }
}
