package dev.ninegrid.nav.index;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.LineOfSight;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.Arrays;

/** Finds a shortest path through the index: by the best hub that the corners in sight of its two ends share. */
public final class HubLabelSearch {
    private final WallCorners corners;
    private final HubLabels labels;
    private final MeshLocation start;
    private final MeshLocation goal;
    private final LineOfSight lineOfSight;
    private final VisibleCornerSweep sweep;
    private final IntList reached = new IntList();
    private final IntList way = new IntList();

    /** By hub; infinite for those not reached. */
    private final double[] startToHub;

    /** By hub: the first corner on the way there in the high half, and its entry. */
    private final long[] firstSteps;

    // The entries that the last call of select chose.
    private int firstEntry;
    private int entryLimit;

    public HubLabelSearch(NavMesh navMesh, HubLabels labels, MeshLocation start, MeshLocation goal) {
        corners = navMesh.corners;
        this.labels = labels;
        this.start = start;
        this.goal = goal;
        lineOfSight = new LineOfSight(navMesh.mesh, corners, start, goal);
        sweep = new VisibleCornerSweep(navMesh.mesh, corners, navMesh.deadEnds);
        firstSteps = new long[corners.count()];
        startToHub = new double[corners.count()];
        Arrays.fill(startToHub, Double.POSITIVE_INFINITY);
    }

    /** Adds the path's corners, last first, and tells whether there is a path. Start and goal share no polygon. */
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
        way.clear();
        labels.addPath((int) (firstStep >> 32), (int) firstStep, way);
        for (int i = way.size() - 2; i >= 0; i--) {
            path.add(way.get(i));
        }
        return true;
    }

    private void spreadFromStart() {
        while (reached.size() > 0) {
            startToHub[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
        sweep.from(start, goal);
        for (int i = 0; i < sweep.found.size(); i++) {
            int corner = sweep.found.get(i);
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

    /** The path's last corner in the high half, and its entry for the best hub; or NONE. */
    private long meetFromGoal() {
        sweep.from(goal, start);
        double shortest = Double.POSITIVE_INFINITY;
        long lastStep = HalfEdgeMesh.NONE;
        for (int i = 0; i < sweep.found.size(); i++) {
            int corner = sweep.found.get(i);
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

    /** Chooses the corner's entries that a path from the place can bend to, and returns the distance between them. */
    private double select(MeshLocation location, int corner) {
        int dx = location.x - corners.x[corner];
        int dy = location.y - corners.y[corner];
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
