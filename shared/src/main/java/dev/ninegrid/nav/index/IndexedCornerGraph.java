package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.CornerGraph;
import dev.ninegrid.nav.search.PathEnds;
import java.util.Arrays;

/**
 * The corner graph of an indexed mesh. Its distances are the true ones on the bare mesh, rounded down, so a search that they guide
 * strays no farther from the shortest path than the obstacles make it.
 */
public final class IndexedCornerGraph implements CornerGraph {
    private static final int UNKNOWN = -1;

    private final WallCorners corners;
    private final CornerIndex.Reader index;
    private final HubLabelSearch hubSearch;
    private final PathEnds ends;

    // Distances from the start, and the hubs and corners for which they are set.
    private final int[] toHubs;
    private final int[] toCorners;
    private final IntList hubsSet = new IntList();
    private final IntList cornersSet = new IntList();

    /** The sweep from the start that the distances belong to. */
    private long measuredSweep;

    public IndexedCornerGraph(WallCorners corners, CornerIndex index, HubLabelSearch hubSearch, PathEnds ends) {
        this.corners = corners;
        this.index = index.new Reader();
        this.hubSearch = hubSearch;
        this.ends = ends;
        toHubs = new int[corners.count()];
        toCorners = new int[corners.count()];
        Arrays.fill(toHubs, CornerIndex.FAR);
        Arrays.fill(toCorners, UNKNOWN);
    }

    @Override
    public int[] neighbours(int corner, boolean turnsLeft) {
        return index.neighbours(corner, turnsLeft);
    }

    @Override
    public void measureFromStart() {
        HubDistances fromStart = hubSearch.distancesFromStart();
        if (measuredSweep == ends.startSweeps()) {
            return;
        }
        measuredSweep = ends.startSweeps();
        while (cornersSet.size() > 0) {
            toCorners[cornersSet.removeLast()] = UNKNOWN;
        }
        while (hubsSet.size() > 0) {
            toHubs[hubsSet.removeLast()] = CornerIndex.FAR;
        }
        for (int i = 0; i < fromStart.reachedCount(); i++) {
            int hub = fromStart.reached(i);
            hubsSet.add(hub);
            toHubs[hub] = CornerIndex.lowerBound(fromStart.to(hub));
        }
    }

    @Override
    public double distanceToStart(int corner) {
        if (toCorners[corner] == UNKNOWN) {
            cornersSet.add(corner);
            toCorners[corner] = ends.fromStart().sees(corner)
                    ? CornerIndex.lowerBound(PlaneMath.distance(
                            corners.point(corner), ends.start().point()))
                    : throughBestHub(index.fullLabel(corner));
        }
        return toCorners[corner];
    }

    private int throughBestHub(int[] label) {
        int shortest = CornerIndex.FAR;
        for (int i = 0; i < label.length - 1; i += 2) {
            shortest = Math.min(shortest, toHubs[label[i]] + label[i + 1]);
        }
        return shortest;
    }
}
