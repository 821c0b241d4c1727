package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.search.LineOfSight;
import dev.ninegrid.nav.search.PathEnds;

/**
 * Finds a shortest path with the hub labels: through the best hub that the corners visible from the start share with
 * those visible from the goal.
 */
public final class HubLabelSearch {
    private final HubLabels labels;
    private final PathEnds ends;
    private final LineOfSight lineOfSight;
    private final HubDistances fromStart;
    private final IntList pathToHub = new IntList();

    /** The sweep from the start that {@link #fromStart} belongs to. */
    private long spreadSweep;

    public HubLabelSearch(BakedMesh baked, HubLabels labels, PathEnds ends) {
        this.labels = labels;
        this.ends = ends;
        lineOfSight = new LineOfSight(baked.mesh(), baked.corners());
        fromStart = new HubDistances(baked.corners(), labels);
    }

    /**
     * Adds the path's corners in reverse order, and returns whether there is a path. Start and goal must not share a
     * polygon.
     */
    public boolean search(IntList path) {
        if (lineOfSight.isClear(ends.start(), ends.goal())) {
            return true;
        }
        long lastStep = distancesFromStart().meet(ends.goal().point(), ends.fromGoal());
        if (lastStep == HalfEdgeMesh.NONE) {
            return false;
        }
        long firstStep = fromStart.firstStep(labels.hubs[(int) lastStep]);
        labels.addPath((int) (lastStep >> 32), (int) lastStep, path);
        pathToHub.clear();
        labels.addPath((int) (firstStep >> 32), (int) firstStep, pathToHub);
        for (int i = pathToHub.size() - 2; i >= 0; i--) {
            path.add(pathToHub.get(i));
        }
        return true;
    }

    /** Always the same object, brought up to date. */
    HubDistances distancesFromStart() {
        ends.sweep();
        if (spreadSweep != ends.startSweeps()) {
            spreadSweep = ends.startSweeps();
            fromStart.clear();
            fromStart.spread(ends.start().point(), ends.fromStart());
        }
        return fromStart;
    }
}
