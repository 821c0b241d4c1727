package dev.ninegrid.nav.placement;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds a walkable position for a unit that is placed where it cannot stand. The nearest walkable point is not always
 * right, because it may be in a sealed room behind the wall. Immutable, so any thread may use it.
 */
public final class TeleportResolver {
    /** The distance between the points at which a line is tested against the mesh. */
    private static final int STEP = Position.PER_TILE / 10;

    private final BakedMesh baked;

    /** The regions that players start in or can leave. All others are sealed. */
    private final int[] unsealed;

    public TeleportResolver(NavMesh navMesh, List<Shape> spawnAreas, List<Shape> portals) {
        baked = navMesh.baked();
        boolean[] used = new SpawnPointPicker(navMesh, spawnAreas).regionsSpawnedIn();
        for (Shape portal : portals) {
            SpawnTriangle.of(baked, portal).forEach(patch -> used[baked.mesh().region(patch.polygon())] = true);
        }
        unsealed =
                IntStream.range(0, used.length).filter(region -> used[region]).toArray();
    }

    /**
     * For a unit that teleports within the map. A target in a wall or off the map gives the nearest point that the unit
     * could walk to.
     */
    public Position resolveFrom(Position origin, Position target) {
        if (baked.contains(target)) {
            return target;
        }
        long point = PlaneMath.clampedPoint(target);
        long nearest = baked.boundary().entryPoint(point);
        if (isOverOpenFloor(point, nearest)) {
            return PlaneMath.position(nearest);
        }
        // A walking unit may be a rounding error off the mesh.
        long start = PlaneMath.point(resolve(origin));
        int region = baked.locator().regionAt(start);
        return region == HalfEdgeMesh.NONE
                ? origin
                : PlaneMath.position(baked.boundary().nearestIn(region, point, start));
    }

    /**
     * For a unit that has no earlier position on this map. A target in a wall gives the side of the wall that is not
     * sealed. If there is no such side, as with a pillar in a sealed room, it gives the nearest walkable point.
     */
    public Position resolve(Position target) {
        if (baked.contains(target)) {
            return target;
        }
        long point = PlaneMath.clampedPoint(target);
        long nearest = baked.boundary().entryPoint(point);
        if (isOverOpenFloor(point, nearest)) {
            return PlaneMath.position(nearest);
        }
        return PlaneMath.position(IntStream.of(unsealed)
                .mapToObj(region -> baked.boundary().nearestIn(region, point, point))
                .filter(candidate -> candidate != point)
                .min(Comparator.comparingLong(candidate -> PlaneMath.squaredDistance(candidate, point)))
                .filter(candidate -> !passesOtherGround(point, candidate))
                .orElse(nearest));
    }

    /**
     * Like {@link #resolveFrom(Position, Position)}, among the obstacles of a version of the mesh. A target in an obstacle counts as in a wall, so nobody teleports through a closed door by aiming at it.
     */
    public Position resolveFrom(NavMesh version, Position origin, Position target) {
        Position landing = resolveFrom(origin, target);
        if (version.obstacleCount() == 0 || version.contains(target)) {
            return landing;
        }
        long point = PlaneMath.clampedPoint(target);
        boolean onFloor = baked.contains(target)
                || isOverOpenFloor(point, baked.boundary().entryPoint(point));
        boolean inObstacle = version.obstaclesAlong(target, target).stream().anyMatch(box -> box.contains(target));
        return onFloor && !inObstacle ? version.nearestOpen(landing) : version.nearestReachable(origin, target);
    }

    /** Like {@link #resolve(Position)}, and then moves the unit out of any obstacle of a version of the mesh. */
    public Position resolve(NavMesh version, Position target) {
        return version.obstacleCount() == 0 ? resolve(target) : version.nearestOpen(resolve(target));
    }

    /** Whether the point is off the mesh only because a unit there would be too close to a wall. */
    private boolean isOverOpenFloor(long point, long candidate) {
        SegmentTree walls = baked.wallEdges();
        return PlaneMath.distance(point, candidate) <= MeshBoundary.TOLERANCE
                || (baked.clearance() > 0
                        && walls.distance(walls.nearest(point, 0, walls.count()), point) >= 1
                        && !walls.cross(point, candidate));
    }

    private boolean passesOtherGround(long point, long candidate) {
        int own = baked.locator().regionAt(candidate);
        int steps = (int) (PlaneMath.distance(point, candidate) / STEP);
        return IntStream.range(1, steps)
                .map(step -> baked.locator().regionAt(PlaneMath.between(point, candidate, (double) step / steps)))
                .anyMatch(region -> region != own && region != HalfEdgeMesh.NONE);
    }
}
