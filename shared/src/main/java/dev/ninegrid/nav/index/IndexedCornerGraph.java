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
    private static final int INTS_PER_CACHE_LINE = 16;

    private final WallCorners corners;
    private final CornerIndex.Reader index;
    private final LabelPacking packing;
    private final HubLabelSearch hubSearch;
    private final PathEnds ends;

    // Distances from the start, and the hubs and corners for which they are set.
    private final int[] toHubs;
    private final int[] toCorners;
    private final IntList hubsSet = new IntList();
    private final IntList cornersSet = new IntList();

    /** The sweep from the start that the distances belong to. */
    private long measuredSweep;

    /** Keeps the compiler from removing the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    public IndexedCornerGraph(WallCorners corners, CornerIndex index, HubLabelSearch hubSearch, PathEnds ends) {
        this.corners = corners;
        this.index = index.new Reader();
        packing = index.packing;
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

    /** Reads from each cache line of the labels, so that the processor waits for them together and not in turn. */
    @Override
    public void prefetch(IntList wanted) {
        int sum = 0;
        for (int i = 0; i < wanted.size(); i++) {
            if (toCorners[wanted.get(i)] == UNKNOWN) {
                int[] label = index.fullLabel(wanted.get(i));
                for (int entry = 0; entry < label.length; entry += INTS_PER_CACHE_LINE) {
                    sum += label[entry];
                }
            }
        }
        prefetched = sum;
    }

    @Override
    public double distanceToStart(int corner) {
        if (toCorners[corner] == UNKNOWN) {
            cornersSet.add(corner);
            toCorners[corner] = ends.fromStart().sees(corner)
                    ? CornerIndex.lowerBound(PlaneMath.distance(
                            corners.point(corner), ends.start().point()))
                    : packing.shortestThrough(index.fullLabel(corner), toHubs);
        }
        return toCorners[corner];
    }
}
