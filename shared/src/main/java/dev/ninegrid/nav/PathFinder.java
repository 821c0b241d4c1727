package dev.ninegrid.nav;

import dev.ninegrid.Internal;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.index.HubLabelSearch;
import dev.ninegrid.nav.index.HubLabels;
import dev.ninegrid.nav.mesh.MeshBoundary;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.search.PolyanyaSearch;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds true shortest paths. One thread at a time may use it. Keep it: a search reuses the last one's memory. */
public final class PathFinder {
    private final NavMesh navMesh;
    private final MeshLocation start = new MeshLocation();
    private final MeshLocation goal = new MeshLocation();
    private final PolyanyaSearch polyanya;
    private final IntList bends = new IntList();
    private @Nullable HubLabelSearch hubSearch;

    // The last plan: its points, the start included, and whether it falls short of the goal.
    private final LongList points = new LongList();
    private boolean partial;

    public PathFinder(NavMesh navMesh) {
        this.navMesh = navMesh;
        polyanya = new PolyanyaSearch(navMesh, start, goal);
    }

    /**
     * The shortest way to the goal or, where that is in a wall, off the map or sealed off, to the nearest point that
     * can be reached. A start that rounding has left just off the mesh counts as on it. From farther off, the first
     * corner is the step onto the mesh.
     */
    public Route find(Position from, Position to) {
        plan(from, to, null);
        return route(from);
    }

    /** Searches as {@link #find} does, but never through the index, and keeps the first nodes that it expands. */
    @Internal
    public SearchTrace trace(Position from, Position to, int mostNodes) {
        var kept = new ArrayList<SearchTrace.SearchNode>();
        int[] expanded = {0};
        plan(from, to, node -> {
            if (expanded[0]++ < mostNodes) {
                kept.add(node);
            }
        });
        Route route = route(from);
        return new SearchTrace(from, to, route.corners(), route.partial(), kept, expanded[0]);
    }

    /** All of a search but wrapping its answer in objects. Returns how many points the way has. */
    int plan(Position from, Position to, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        points.clear();
        partial = !locateStart(inWorld(from)) || !locateGoal(inWorld(to));
        if (!start.isOnMesh()) {
            return 0;
        }
        bends.clear();
        if (!sharePolygon() && !search(observer)) {
            throw new IllegalStateException("No path from %s to %s, though they are connected.".formatted(from, to));
        }
        points.add(start.point());
        for (int i = bends.size() - 1; i >= 0; i--) {
            extendTo(navMesh.corners.point(bends.get(i)));
        }
        extendTo(goal.point());
        return points.size();
    }

    public static long inWorld(Position position) {
        return PlaneMath.point(
                Math.max(-Position.LIMIT, Math.min(Position.LIMIT, position.x())),
                Math.max(-Position.LIMIT, Math.min(Position.LIMIT, position.y())));
    }

    /** Tells whether there is ground to start from. */
    private boolean locateStart(long origin) {
        navMesh.locator.locate(origin, start);
        if (!start.isOnMesh() && !navMesh.isEmpty()) {
            navMesh.locator.locate(navMesh.boundary.entryPoint(origin), start);
        }
        return start.isOnMesh();
    }

    /** Tells whether the target itself can be reached. */
    private boolean locateGoal(long target) {
        navMesh.locator.locate(target, goal);
        boolean reachable = goal.isOnMesh() && regionOf(goal) == regionOf(start);
        if (!reachable) {
            navMesh.locator.locate(navMesh.boundary.nearestIn(regionOf(start), target, start.point()), goal);
        }
        return reachable;
    }

    private boolean search(@Nullable Consumer<SearchTrace.SearchNode> observer) {
        HubLabels labels = navMesh.labels();
        if (labels == null || observer != null) {
            return polyanya.search(bends, observer);
        }
        if (hubSearch == null) {
            hubSearch = new HubLabelSearch(navMesh, labels, start, goal);
        }
        return hubSearch.search(bends);
    }

    private int regionOf(MeshLocation location) {
        return navMesh.mesh.region[location.polygons.get(0)];
    }

    private boolean sharePolygon() {
        for (int i = 0; i < start.polygons.size(); i++) {
            if (goal.polygons.contains(start.polygons.get(i))) {
                return true;
            }
        }
        return false;
    }

    private Route route(Position from) {
        int skipped =
                points.size() > 0 && PlaneMath.distance(inWorld(from), points.get(0)) <= MeshBoundary.TOLERANCE ? 1 : 0;
        var corners = new Position[points.size() - skipped];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = PlaneMath.position(points.get(i + skipped));
        }
        return new Route(List.of(corners), partial);
    }

    /** Leaves out a corner that the way only grazes. */
    private void extendTo(long point) {
        if (points.size() > 1 && PlaneMath.turn(points.get(points.size() - 2), points.last(), point) == 0) {
            points.removeLast();
        }
        if (point != points.last()) {
            points.add(point);
        }
    }
}
