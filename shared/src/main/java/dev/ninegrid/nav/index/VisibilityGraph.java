package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.Arrays;

/**
 * The graph of unobstructed lines between wall corners that are tangent to both corners. Between its first and last
 * bend, a shortest path follows these lines.
 */
final class VisibilityGraph {
    private static final int BYTES_PER_LINE = 56;

    /** The first link of each corner, with an extra entry that ends the last corner's links. */
    final int[] firstLink;

    // Indexed by link. Each corner's links are sorted by bearing.
    final int[] targets;
    final double[] lengths;
    final float[] bearings;

    /** The bearing of the same line at its target. */
    final float[] backBearings;

    VisibilityGraph(BakedMesh baked, IndexBudget budget) {
        WallCorners corners = baked.corners();
        var ends = new IntList();
        var sweep = new VisibleCornerSweep(baked.mesh(), corners, baked.deadEnds());
        for (int corner = 0; corner < corners.count(); corner++) {
            sweep.around(corner, false);
            addLines(corner, sweep, ends, budget);
            sweep.around(corner, true);
            addLines(corner, sweep, ends, budget);
        }
        firstLink = new int[corners.count() + 1];
        for (int i = 0; i < ends.size(); i++) {
            firstLink[ends.get(i)]++;
        }
        for (int corner = 1; corner < firstLink.length; corner++) {
            firstLink[corner] += firstLink[corner - 1];
        }
        targets = new int[ends.size()];
        for (int i = 0; i < ends.size(); i++) {
            targets[--firstLink[ends.get(i)]] = ends.get(i ^ 1);
        }
        lengths = new double[targets.length];
        bearings = new float[targets.length];
        backBearings = new float[targets.length];
        for (int corner = 0; corner < corners.count(); corner++) {
            sortLinks(corners, corner);
        }
    }

    private void sortLinks(WallCorners corners, int corner) {
        long[] keys = new long[firstLink[corner + 1] - firstLink[corner]];
        for (int i = 0; i < keys.length; i++) {
            int target = targets[firstLink[corner] + i];
            keys[i] = CornerBearing.sortKey(corners.bearing(corner, target), target);
        }
        Arrays.sort(keys);
        int link = firstLink[corner];
        for (long key : keys) {
            int target = (int) key;
            targets[link] = target;
            lengths[link] = PlaneMath.distance(corners.point(corner), corners.point(target));
            bearings[link] = corners.bearing(corner, target);
            backBearings[link++] = corners.bearing(target, corner);
        }
    }

    /** Each line is found from both of its ends, so it is added only from the corner with the lower number. */
    private static void addLines(int corner, VisibleCornerSweep sweep, IntList ends, IndexBudget budget) {
        budget.spend(8L * sweep.polygonsCrossed(), (long) BYTES_PER_LINE * sweep.foundCount() / 2);
        for (int i = 0; i < sweep.foundCount(); i++) {
            if (sweep.found(i) > corner) {
                ends.add(corner);
                ends.add(sweep.found(i));
            }
        }
    }

    int size() {
        return firstLink.length - 1;
    }
}
