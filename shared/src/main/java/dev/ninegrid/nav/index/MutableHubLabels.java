package dev.ninegrid.nav.index;

import java.util.Arrays;

/** Hub labels while they grow. Hubs are numbered as they are chosen, and a label lists them in that order. */
public final class MutableHubLabels {
    /** With what {@link HubLabels} needs for a moment to sort one. */
    private static final int BYTES_FOR_AN_ENTRY = 20;

    // By corner, then by entry.
    final int[][] hubs;
    final double[][] distances;

    /** The next corner on the way to the hub, or NONE at the hub itself. */
    final int[][] nextCorners;

    /** By corner. */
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
        return growth * BYTES_FOR_AN_ENTRY + HubLabels.BYTES_FOR_AN_ENTRY;
    }
}
