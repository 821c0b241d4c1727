package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.CornerGraph;
import dev.ninegrid.nav.search.PathEnds;

/**
 * The corner graph of an indexed mesh. Its distances are the true ones on the bare mesh, so a search that they guide
 * strays no farther from the shortest path than the obstacles make it.
 */
public final class IndexedCornerGraph implements CornerGraph {
    private final WallCorners corners;
    private final CornerIndex.Reader index;
    private final HubLabelSearch hubSearch;
    private final PathEnds ends;

    // Indexed by corner: its distance, and the sweep from the start for which that was computed.
    private final double[] distances;
    private final long[] sweeps;

    private HubDistances fromStart;

    public IndexedCornerGraph(WallCorners corners, CornerIndex index, HubLabelSearch hubSearch, PathEnds ends) {
        this.corners = corners;
        this.index = index.new Reader();
        this.hubSearch = hubSearch;
        this.ends = ends;
        distances = new double[corners.count()];
        sweeps = new long[corners.count()];
        fromStart = hubSearch.distancesFromStart();
    }

    @Override
    public int[] neighbours(int corner, boolean turnsLeft) {
        return index.neighbours(corner, turnsLeft);
    }

    @Override
    public void measureFromStart() {
        fromStart = hubSearch.distancesFromStart();
    }

    @Override
    public double distanceToStart(int corner) {
        if (sweeps[corner] != ends.startSweeps()) {
            sweeps[corner] = ends.startSweeps();
            distances[corner] = ends.fromStart().sees(corner)
                    ? PlaneMath.distance(corners.point(corner), ends.start().point())
                    : throughBestHub(index.fullLabel(corner));
        }
        return distances[corner];
    }

    private double throughBestHub(long[] label) {
        double shortest = Double.POSITIVE_INFINITY;
        for (long entry : label) {
            double through = fromStart.to((int) (entry >> 32)) + Float.intBitsToFloat((int) entry);
            if (through < shortest) {
                shortest = through;
            }
        }
        return shortest;
    }
}
