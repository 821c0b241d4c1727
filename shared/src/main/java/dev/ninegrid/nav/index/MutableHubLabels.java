package dev.ninegrid.nav.index;

import java.util.Arrays;

/**
 * Hub labels under construction. Hubs are numbered in the order in which they are chosen, and each label lists them in
 * that order.
 */
final class MutableHubLabels {
    /** Includes the temporary memory that {@link HubLabels} needs to sort an entry. */
    private static final int BYTES_PER_ENTRY = 20;

    // Indexed by corner, then by entry.
    final int[][] hubs;
    final double[][] distances;

    /** The next corner on the path to the hub, or NONE at the hub itself. */
    final int[][] nextCorners;

    /** The number of entries in each corner's label. */
    final int[] sizes;

    MutableHubLabels(int corners) {
        hubs = new int[corners][0];
        distances = new double[corners][0];
        nextCorners = new int[corners][0];
        sizes = new int[corners];
    }

    /** Returns the bytes that this takes, here and in the finished labels. */
    int add(int corner, int hub, double distance, int nextCorner) {
        int entry = sizes[corner]++;
        int growth = entry < hubs[corner].length ? 0 : 12 + entry / 8;
        if (growth > 0) {
            hubs[corner] = Arrays.copyOf(hubs[corner], entry + growth);
            distances[corner] = Arrays.copyOf(distances[corner], entry + growth);
            nextCorners[corner] = Arrays.copyOf(nextCorners[corner], entry + growth);
        }
        hubs[corner][entry] = hub;
        distances[corner][entry] = distance;
        nextCorners[corner][entry] = nextCorner;
        return growth * BYTES_PER_ENTRY + HubLabels.BYTES_PER_ENTRY;
    }
}
