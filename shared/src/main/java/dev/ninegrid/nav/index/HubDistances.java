package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.Arrays;

/** The distances from one point to the hubs in the labels of the corners that it sees. It reuses its buffers. */
final class HubDistances {
    private final WallCorners corners;
    private final HubLabels labels;
    private final IntList reached = new IntList();

    /** By hub; infinite for hubs that were not reached. */
    private final double[] distances;

    /**
     * For each hub, the first corner on the path to it in the high 32 bits, and that corner's label entry in the low.
     */
    private final long[] firstSteps;

    // The entries that the last call of select chose.
    private int firstEntry;
    private int entryLimit;

    HubDistances(WallCorners corners, HubLabels labels) {
        this.corners = corners;
        this.labels = labels;
        firstSteps = new long[corners.count()];
        distances = new double[corners.count()];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
    }

    void clear() {
        while (reached.size() > 0) {
            distances[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
    }

    /** Adds the paths from the point through the corners that a sweep from it has found. */
    void spread(long point, VisibleCornerSweep sweep) {
        for (int i = 0; i < sweep.foundCount(); i++) {
            int corner = sweep.found(i);
            double leg = select(point, corner);
            for (int entry = firstEntry; entry < entryLimit; entry++) {
                int hub = labels.hubs[entry];
                double through = leg + labels.distances[entry];
                if (through < distances[hub]) {
                    if (distances[hub] == Double.POSITIVE_INFINITY) {
                        reached.add(hub);
                    }
                    distances[hub] = through;
                    firstSteps[hub] = (long) corner << 32 | entry;
                }
            }
        }
    }

    /**
     * Finds the best hub on the way to another point, given a sweep from that point. Returns the path's last corner in
     * the high 32 bits and its label entry for the hub in the low, or NONE.
     */
    long meet(long otherPoint, VisibleCornerSweep sweep) {
        double shortest = Double.POSITIVE_INFINITY;
        long lastStep = HalfEdgeMesh.NONE;
        for (int i = 0; i < sweep.foundCount(); i++) {
            int corner = sweep.found(i);
            double leg = select(otherPoint, corner);
            for (int entry = firstEntry; entry < entryLimit; entry++) {
                double through = distances[labels.hubs[entry]] + labels.distances[entry] + leg;
                if (through < shortest) {
                    shortest = through;
                    lastStep = (long) corner << 32 | entry;
                }
            }
        }
        return lastStep;
    }

    int reachedCount() {
        return reached.size();
    }

    int reached(int index) {
        return reached.get(index);
    }

    double to(int hub) {
        return distances[hub];
    }

    long firstStep(int hub) {
        return firstSteps[hub];
    }

    /**
     * Selects the corner's label entries that a path from the point can continue to, and returns the distance from the
     * point to the corner.
     */
    private double select(long point, int corner) {
        int dx = PlaneMath.x(point) - corners.x(corner);
        int dy = PlaneMath.y(point) - corners.y(corner);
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
