package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.WallCorners;
import java.util.Arrays;
import java.util.concurrent.CancellationException;

/**
 * The path index: for each corner a label, which lists hubs and the shortest path to each. If a shortest path bends
 * around two corners, some hub between them is in the labels of both. A label is sorted by the bearing at which each
 * path leaves the corner, so a search reads only the end of the label that it can bend towards. The corner itself is
 * the entry at both ends. Immutable.
 */
public final class HubLabels {
    static final int BYTES_PER_ENTRY = 24;

    /** The first entry of each corner's label, with an extra element that ends the last label. */
    final int[] firstEntry;

    // Indexed by entry.
    final int[] hubs;
    final float[] bearings;
    final double[] distances;

    /**
     * The next corner on the path to the hub in the high 32 bits, and that corner's entry for the hub in the low. NONE
     * at the hub.
     */
    private final long[] onward;

    /**
     * Builds the labels for a mesh.
     *
     * @throws CancellationException if the budget is spent, or the thread is interrupted
     */
    public static HubLabels build(BakedMesh baked, IndexBudget budget) {
        return new HubLabels(HubLabelBuilder.label(new VisibilityGraph(baked, budget), budget), baked.corners());
    }

    private HubLabels(MutableHubLabels draft, WallCorners corners) {
        firstEntry = new int[corners.count() + 1];
        for (int corner = 0; corner < corners.count(); corner++) {
            firstEntry[corner + 1] = firstEntry[corner] + draft.sizes[corner] + 1;
        }
        int entries = firstEntry[corners.count()];
        hubs = new int[entries];
        bearings = new float[entries];
        distances = new double[entries];
        onward = new long[entries];
        Arrays.fill(onward, HalfEdgeMesh.NONE);
        int[][] placed = new int[corners.count()][];
        for (int corner = 0; corner < placed.length; corner++) {
            placed[corner] = place(draft, corners, corner);
        }
        for (int corner = 0; corner < placed.length; corner++) {
            for (int i = 0; i < placed[corner].length; i++) {
                int next = draft.nextCorners[corner][i];
                if (next != HalfEdgeMesh.NONE) {
                    int there = Arrays.binarySearch(draft.hubs[next], 0, draft.sizes[next], draft.hubs[corner][i]);
                    onward[placed[corner][i]] = (long) next << 32 | placed[next][there];
                }
            }
        }
    }

    /** Copies one label, and returns where each of its entries went. */
    private int[] place(MutableHubLabels draft, WallCorners corners, int corner) {
        int size = draft.sizes[corner];
        float[] unsorted = new float[size];
        long[] keys = new long[size];
        for (int i = 0; i < size; i++) {
            int next = draft.nextCorners[corner][i];
            unsorted[i] = next == HalfEdgeMesh.NONE ? CornerBearing.LOWEST : corners.bearing(corner, next);
            keys[i] = CornerBearing.sortKey(unsorted[i], i);
        }
        Arrays.sort(keys);
        int[] placed = new int[size];
        int entry = firstEntry[corner];
        for (long key : keys) {
            int i = (int) key;
            hubs[entry] = draft.hubs[corner][i];
            bearings[entry] = unsorted[i];
            distances[entry] = draft.distances[corner][i];
            placed[i] = entry++;
        }
        hubs[entry] = hubs[firstEntry[corner]];
        bearings[entry] = CornerBearing.HIGHEST;
        return placed;
    }

    /** Adds the corners from this one to the hub of one of its entries, both included. */
    void addPath(int corner, int entry, IntList pathToHub) {
        pathToHub.add(corner);
        for (long next = onward[entry]; next != HalfEdgeMesh.NONE; next = onward[(int) next]) {
            pathToHub.add((int) (next >> 32));
        }
    }
}
