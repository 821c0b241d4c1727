package dev.ninegrid.nav.placement;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds ground for a unit that is put where it cannot stand. The nearest will not always do, since it may be a sealed
 * room behind the wall. It never changes, and any thread may use it.
 */
@Internal
public final class TeleportResolver {
    /** The step at which a line is tested for ground. */
    private static final int STEP = Position.PER_TILE / 10;

    private final NavMesh navMesh;

    /** The regions that players start in or can leave. All others are sealed. */
    private final int[] unsealed;

    public TeleportResolver(NavMesh navMesh, List<Shape> spawnAreas, List<Shape> portals) {
        this.navMesh = navMesh;
        boolean[] used = new SpawnPointPicker(navMesh, spawnAreas).regionsSpawnedIn();
        for (Shape portal : portals) {
            SpawnPatch.of(navMesh, portal).forEach(patch -> used[navMesh.mesh.region[patch.polygon()]] = true);
        }
        unsealed =
                IntStream.range(0, used.length).filter(region -> used[region]).toArray();
    }

    /** For a unit that jumps. A target in a wall or off the map gives the nearest ground that it could walk to. */
    public Position resolveFrom(Position origin, Position target) {
        if (navMesh.contains(target)) {
            return target;
        }
        long point = PathFinder.inWorld(target);
        long nearest = navMesh.boundary.entryPoint(point);
        if (isOverOpenFloor(point, nearest)) {
            return PlaneMath.position(nearest);
        }
        // A walking unit may be a rounding error off the mesh.
        long start = PlaneMath.point(resolve(origin));
        int region = navMesh.locator.regionAt(start);
        return region == HalfEdgeMesh.NONE
                ? origin
                : PlaneMath.position(navMesh.boundary.nearestIn(region, point, start));
    }

    /**
     * For a unit that comes from nowhere on this map. A target in a wall gives the wall's unsealed side. A wall that
     * has none, such as a pillar in a sealed room, gives the nearest ground.
     */
    public Position resolve(Position target) {
        if (navMesh.contains(target)) {
            return target;
        }
        long point = PathFinder.inWorld(target);
        long nearest = navMesh.boundary.entryPoint(point);
        if (isOverOpenFloor(point, nearest)) {
            return PlaneMath.position(nearest);
        }
        return PlaneMath.position(IntStream.of(unsealed)
                .mapToObj(region -> navMesh.boundary.nearestIn(region, point, point))
                .filter(landing -> landing != point)
                .min(Comparator.comparingLong(landing -> PlaneMath.squaredDistance(landing, point)))
                .filter(landing -> !passesOtherGround(point, landing))
                .orElse(nearest));
    }

    /** Whether the point is off the mesh only because a unit there would be too close to a wall. */
    private boolean isOverOpenFloor(long point, long landing) {
        SegmentTree walls = navMesh.wallEdges;
        return PlaneMath.distance(point, landing) <= MeshBoundary.TOLERANCE
                || (navMesh.clearance > 0
                        && walls.distance(walls.nearest(point, 0, walls.count()), point) >= 1
                        && !walls.cross(point, landing));
    }

    private boolean passesOtherGround(long point, long landing) {
        int own = navMesh.locator.regionAt(landing);
        int steps = (int) (PlaneMath.distance(point, landing) / STEP);
        return IntStream.range(1, steps)
                .map(step -> navMesh.locator.regionAt(PlaneMath.between(point, landing, (double) step / steps)))
                .anyMatch(region -> region != own && region != HalfEdgeMesh.NONE);
    }
}
