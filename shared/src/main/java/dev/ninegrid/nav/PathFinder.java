package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.index.HubLabelSearch;
import dev.ninegrid.nav.index.HubLabels;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.search.PolyanyaSearch;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds exact shortest paths on a {@link NavMesh}. One thread at a time may use a finder. Keep it for later searches,
 * which reuse its buffers.
 */
public final class PathFinder {
    private final NavMesh navMesh;
    private final BakedMesh baked;
    private final MeshLocation start = new MeshLocation();
    private final MeshLocation goal = new MeshLocation();
    private final PolyanyaSearch polyanya;
    private final IntList bends = new IntList();
    private @Nullable HubLabelSearch hubSearch;

    // The result of the last search: its points, including the start, and whether it falls short of the goal.
    private final LongList points = new LongList();
    private boolean partial;

    public PathFinder(NavMesh navMesh) {
        this.navMesh = navMesh;
        baked = navMesh.baked();
        polyanya = new PolyanyaSearch(baked, start, goal);
    }

    /**
     * Returns the shortest path to the goal. If the goal is in a wall, off the map or sealed off, the path ends at the
     * nearest reachable point. A start that rounding has left just off the mesh counts as on it. If the start is
     * farther off, the first corner is the point where the unit enters the mesh.
     */
    public Route find(Position from, Position to) {
        plan(from, to, null);
        return route(from);
    }

    /** Searches as {@link #find} does, but never through the index, and keeps the first nodes that it expands. */
    @Internal
    public SearchTrace trace(Position from, Position to, int maxNodes) {
        var kept = new ArrayList<SearchTrace.SearchNode>();
        int[] expanded = {0};
        plan(from, to, node -> {
            if (expanded[0]++ < maxNodes) {
                kept.add(node);
            }
        });
        Route route = route(from);
        return new SearchTrace(from, to, route.corners(), route.partial(), kept, expanded[0]);
    }

    /** Runs a search without allocating a {@link Route}, and returns the number of points in the path. */
    int plan(Position from, Position to, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        points.clear();
        partial = !locateStart(PlaneMath.clampedPoint(from)) || !locateGoal(PlaneMath.clampedPoint(to));
        if (!start.isOnMesh()) {
            return 0;
        }
        bends.clear();
        if (!sharePolygon() && !search(observer)) {
            throw new IllegalStateException("No path from %s to %s, though they are connected.".formatted(from, to));
        }
        points.add(start.point());
        for (int i = bends.size() - 1; i >= 0; i--) {
            extendTo(baked.corners().point(bends.get(i)));
        }
        extendTo(goal.point());
        return points.size();
    }

    /** Returns false if there is no walkable point to start from. */
    private boolean locateStart(long origin) {
        baked.locator().locate(origin, start);
        if (!start.isOnMesh() && !baked.isEmpty()) {
            baked.locator().locate(baked.boundary().entryPoint(origin), start);
        }
        return start.isOnMesh();
    }

    /** Returns whether the target is reachable. If it is not, the goal becomes the nearest reachable point. */
    private boolean locateGoal(long target) {
        baked.locator().locate(target, goal);
        boolean reachable = goal.isOnMesh() && regionOf(goal) == regionOf(start);
        if (!reachable) {
            baked.locator().locate(baked.boundary().nearestIn(regionOf(start), target, start.point()), goal);
        }
        return reachable;
    }

    private boolean search(@Nullable Consumer<SearchTrace.SearchNode> observer) {
        HubLabels labels = navMesh.labels();
        if (labels == null || observer != null) {
            return polyanya.search(bends, observer);
        }
        if (hubSearch == null) {
            hubSearch = new HubLabelSearch(baked, labels, start, goal);
        }
        return hubSearch.search(bends);
    }

    private int regionOf(MeshLocation location) {
        return baked.mesh().region(location.polygon(0));
    }

    private boolean sharePolygon() {
        for (int i = 0; i < start.polygonCount(); i++) {
            if (goal.isIn(start.polygon(i))) {
                return true;
            }
        }
        return false;
    }

    private Route route(Position from) {
        int skipped = points.size() > 0
                        && PlaneMath.distance(PlaneMath.clampedPoint(from), points.get(0)) <= MeshBoundary.TOLERANCE
                ? 1
                : 0;
        var corners = new Position[points.size() - skipped];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = PlaneMath.position(points.get(i + skipped));
        }
        return new Route(List.of(corners), partial);
    }

    /** Appends a point, and drops the previous one if the path passes it in a straight line. */
    private void extendTo(long point) {
        if (points.size() > 1 && PlaneMath.turn(points.get(points.size() - 2), points.last(), point) == 0) {
            points.removeLast();
        }
        if (point != points.last()) {
            points.add(point);
        }
    }
}
