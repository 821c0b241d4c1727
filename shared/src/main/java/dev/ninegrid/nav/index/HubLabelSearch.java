package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.LineOfSight;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.Arrays;

/**
 * Finds a shortest path with the hub labels: through the best hub that the corners visible from the start share with
 * those visible from the goal.
 */
public final class HubLabelSearch {
    private final WallCorners corners;
    private final HubLabels labels;
    private final MeshLocation start;
    private final MeshLocation goal;
    private final LineOfSight lineOfSight;
    private final VisibleCornerSweep sweep;
    private final IntList reached = new IntList();
    private final IntList pathToHub = new IntList();

    /** The distance from the start to each hub; infinite for hubs that were not reached. */
    private final double[] startToHub;

    /**
     * For each hub, the first corner on the path to it in the high 32 bits, and that corner's label entry in the low.
     */
    private final long[] firstSteps;

    // The entries that the last call of select chose.
    private int firstEntry;
    private int entryLimit;

    public HubLabelSearch(BakedMesh baked, HubLabels labels, MeshLocation start, MeshLocation goal) {
        corners = baked.corners();
        this.labels = labels;
        this.start = start;
        this.goal = goal;
        lineOfSight = new LineOfSight(baked.mesh(), corners, start, goal);
        sweep = new VisibleCornerSweep(baked.mesh(), corners, baked.deadEnds());
        firstSteps = new long[corners.count()];
        startToHub = new double[corners.count()];
        Arrays.fill(startToHub, Double.POSITIVE_INFINITY);
    }

    /**
     * Adds the path's corners in reverse order, and returns whether there is a path. Start and goal must not share a
     * polygon.
     */
    public boolean search(IntList path) {
        if (lineOfSight.isClear()) {
            return true;
        }
        spreadFromStart();
        long lastStep = meetFromGoal();
        if (lastStep == HalfEdgeMesh.NONE) {
            return false;
        }
        long firstStep = firstSteps[labels.hubs[(int) lastStep]];
        labels.addPath((int) (lastStep >> 32), (int) lastStep, path);
        pathToHub.clear();
        labels.addPath((int) (firstStep >> 32), (int) firstStep, pathToHub);
        for (int i = pathToHub.size() - 2; i >= 0; i--) {
            path.add(pathToHub.get(i));
        }
        return true;
    }

    private void spreadFromStart() {
        while (reached.size() > 0) {
            startToHub[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
        sweep.from(start, goal);
        for (int i = 0; i < sweep.foundCount(); i++) {
            int corner = sweep.found(i);
            double leg = select(start, corner);
            for (int entry = firstEntry; entry < entryLimit; entry++) {
                int hub = labels.hubs[entry];
                double through = leg + labels.distances[entry];
                if (through < startToHub[hub]) {
                    if (startToHub[hub] == Double.POSITIVE_INFINITY) {
                        reached.add(hub);
                    }
                    startToHub[hub] = through;
                    firstSteps[hub] = (long) corner << 32 | entry;
                }
            }
        }
    }

    /** Returns the path's last corner in the high 32 bits and its label entry for the best hub in the low, or NONE. */
    private long meetFromGoal() {
        sweep.from(goal, start);
        double shortest = Double.POSITIVE_INFINITY;
        long lastStep = HalfEdgeMesh.NONE;
        for (int i = 0; i < sweep.foundCount(); i++) {
            int corner = sweep.found(i);
            double leg = select(goal, corner);
            for (int entry = firstEntry; entry < entryLimit; entry++) {
                double through = startToHub[labels.hubs[entry]] + labels.distances[entry] + leg;
                if (through < shortest) {
                    shortest = through;
                    lastStep = (long) corner << 32 | entry;
                }
            }
        }
        return lastStep;
    }

    /**
     * Selects the corner's label entries that a path from the location can continue to, and returns the distance from
     * the location to the corner.
     */
    private double select(MeshLocation location, int corner) {
        int dx = location.x() - corners.x(corner);
        int dy = location.y() - corners.y(corner);
        float from = CornerBearing.of(corners, corner, dx, dy);
        float limit = CornerBearing.limit(from);
        int first = labels.firstEntry[corner];
        int end = labels.firstEntry[corner + 1];
        if (CornerBearing.leavesLow(from)) {
            end = first + 1;
            while (labels.bearings[end] <= limit) {
                end++;
            }
        } else {
            first = end - 1;
            while (labels.bearings[first - 1] >= limit) {
                first--;
            }
        }
        firstEntry = first;
        entryLimit = end;
        return PlaneMath.length(dx, dy);
    }
}
