package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.index.CornerIndex;
import dev.ninegrid.nav.index.HubLabelSearch;
import dev.ninegrid.nav.index.IndexedCornerGraph;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.obstacle.ObstacleSearch;
import dev.ninegrid.nav.obstacle.ObstacleSet;
import dev.ninegrid.nav.search.CornerGraph;
import dev.ninegrid.nav.search.PathEnds;
import dev.ninegrid.nav.search.PolyanyaSearch;
import dev.ninegrid.nav.search.UnindexedCornerGraph;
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
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final NavMesh navMesh;
    private final BakedMesh baked;
    private final PathEnds ends;
    private final MeshLocation start;
    private final MeshLocation goal;
    private final PolyanyaSearch polyanya;
    private final IntList bends = new IntList();
    private final LongList detour = new LongList();

    // Each of these is created when a search first needs it.
    private @Nullable HubLabelSearch hubSearch;
    private @Nullable CornerGraph cornerGraph;
    private @Nullable ObstacleSearch obstacleSearch;

    // The result of the last search: its points, including the start, and whether it falls short of the goal.
    private final LongList points = new LongList();
    private boolean partial;
    private int unindexedNodes;

    private int nodeLimit = NO_LIMIT;

    public PathFinder(NavMesh navMesh) {
        this.navMesh = navMesh;
        baked = navMesh.baked();
        ends = new PathEnds(baked);
        start = ends.start();
        goal = ends.goal();
        polyanya = new PolyanyaSearch(baked, start, goal);
    }

    /**
     * Returns the shortest path to the goal. If the goal is in a wall, off the map or sealed off, the path ends at the
     * nearest reachable point. A start that rounding has left just off the mesh counts as on it. If the start is
     * farther off, the first corner is the point where the unit enters the mesh.
     */
    public Route find(Position from, Position to) {
        return find(navMesh, from, to);
    }

    /**
     * Searches as {@link #find(Position, Position)} does, among the obstacles of another version of this finder's mesh.
     *
     * @throws IllegalArgumentException if that version comes from another call of {@link NavMesh#bake}
     */
    public Route find(NavMesh version, Position from, Position to) {
        plan(version, from, to, null);
        return route(from);
    }

    /**
     * Searches as {@link #find} does, in a time that the number of nodes bounds. Returns null if the search needs more
     * nodes, or if the mesh has obstacles.
     */
    @Internal
    public @Nullable Route findWithin(NavMesh version, Position from, Position to, int maxNodes) {
        if (version.obstacleCount() > 0) {
            return null;
        }
        nodeLimit = maxNodes;
        try {
            plan(version, from, to, null);
            return unindexedNodes > maxNodes ? null : route(from);
        } finally {
            nodeLimit = NO_LIMIT;
        }
    }

    /** How many nodes the last search took on the bare mesh; 0 if it used the index or needed none. */
    @Internal
    public int unindexedNodes() {
        return unindexedNodes;
    }

    /** Searches as {@link #find} does, but never through the index, and keeps the first nodes that it expands. */
    @Internal
    public SearchTrace trace(Position from, Position to, int maxNodes) {
        return trace(navMesh, from, to, maxNodes);
    }

    /** The nodes are those of the search on the bare mesh. The path is the one among the obstacles. */
    @Internal
    public SearchTrace trace(NavMesh version, Position from, Position to, int maxNodes) {
        var kept = new ArrayList<SearchTrace.SearchNode>();
        int[] expanded = {0};
        plan(version, from, to, node -> {
            if (expanded[0]++ < maxNodes) {
                kept.add(node);
            }
        });
        Route route = route(from);
        return new SearchTrace(from, to, route.corners(), route.partial(), kept, expanded[0]);
    }

    /** Runs a search without allocating a {@link Route}, and returns the number of points in the path. */
    int plan(Position from, Position to, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        plan(navMesh, from, to, observer);
        return points.size();
    }

    private void plan(
            NavMesh version, Position from, Position to, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        if (!navMesh.hasSameBakeAs(version)) {
            throw new IllegalArgumentException(
                    "This mesh is not a version of the finder's own. Create a PathFinder for each baked mesh.");
        }
        points.clear();
        unindexedNodes = 0;
        long origin = PlaneMath.clampedPoint(from);
        long target = PlaneMath.clampedPoint(to);
        if (version.obstacleCount() > 0) {
            planAmong(version.obstacleSet(), origin, target, observer);
        } else {
            partial = !locateStart(origin) || !locateGoal(target);
            if (start.isOnMesh()) {
                searchBareMesh(observer);
            }
        }
    }

    private void planAmong(
            ObstacleSet obstacles, long origin, long target, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        long entry = obstacles.entryPoint(origin);
        partial = true;
        if (!obstacles.isOpen(entry)) {
            return;
        }
        baked.locator().locate(entry, start);
        partial = !locateGoal(target);
        if (!obstacles.isOpen(goal.point()) || !searchAmong(obstacles, observer)) {
            partial = true;
            baked.locator().locate(obstacles.nearestReachable(entry, target), goal);
            if (!searchAmong(obstacles, observer)) {
                throw noPath();
            }
        }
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

    private void searchBareMesh(@Nullable Consumer<SearchTrace.SearchNode> observer) {
        ends.forgetSweeps();
        bends.clear();
        if (!start.sharesPolygonWith(goal)) {
            CornerIndex index = navMesh.cornerIndex();
            boolean found;
            if (index == null || observer != null || nodeLimit != NO_LIMIT) {
                found = polyanya.search(bends, nodeLimit, observer);
                unindexedNodes = polyanya.nodesTaken();
            } else {
                found = hubSearch(index).search(bends);
            }
            if (!found && unindexedNodes <= nodeLimit) {
                throw noPath();
            }
        }
        points.clear();
        points.add(start.point());
        for (int i = bends.size() - 1; i >= 0; i--) {
            extendTo(baked.corners().point(bends.get(i)));
        }
        extendTo(goal.point());
    }

    /** Returns false if the obstacles seal the goal off. */
    private boolean searchAmong(ObstacleSet obstacles, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        searchBareMesh(observer);
        detour.clear();
        for (int i = 0; i < points.size(); i++) {
            detour.add(points.get(i));
        }
        CornerGraph graph = cornerGraph();
        if (obstacleSearch == null) {
            obstacleSearch = new ObstacleSearch(obstacles, ends, graph);
        }
        if (!obstacleSearch.reroute(obstacles, graph, detour)) {
            return false;
        }
        points.clear();
        points.add(start.point());
        for (int i = 1; i < detour.size(); i++) {
            extendTo(detour.get(i));
        }
        return true;
    }

    private HubLabelSearch hubSearch(CornerIndex index) {
        if (hubSearch == null) {
            hubSearch = new HubLabelSearch(baked, index.labels(), ends);
        }
        return hubSearch;
    }

    private CornerGraph cornerGraph() {
        CornerIndex index = navMesh.cornerIndex();
        if (index != null && !(cornerGraph instanceof IndexedCornerGraph)) {
            cornerGraph = new IndexedCornerGraph(baked.corners(), index, hubSearch(index), ends);
        } else if (cornerGraph == null) {
            cornerGraph = new UnindexedCornerGraph(baked, ends);
        }
        return cornerGraph;
    }

    private IllegalStateException noPath() {
        return new IllegalStateException("No path from %s to %s, though they are connected."
                .formatted(PlaneMath.position(start.point()), PlaneMath.position(goal.point())));
    }

    private int regionOf(MeshLocation location) {
        return baked.mesh().region(location.polygon(0));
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
