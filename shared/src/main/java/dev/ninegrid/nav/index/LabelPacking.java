package dev.ninegrid.nav.index;

/**
 * Stores a full label in one int for each hub, because a search spends most of its time waiting for labels to arrive
 * from memory. The hub is in the low bits, and the distance to it, rounded down, is in the rest. The first element says
 * by how many bits the label's distances are shifted to fit.
 */
final class LabelPacking {
    private final int hubBits;

    LabelPacking(int hubCount) {
        hubBits = bitsIn(hubCount);
    }

    int[] pack(long[] hubs, HubDistances distances) {
        int longest = 0;
        for (long hub : hubs) {
            longest = Math.max(longest, CornerIndex.lowerBound(distances.to((int) hub)));
        }
        int shift = Math.max(0, bitsIn(longest) + hubBits - Integer.SIZE);
        int[] label = new int[1 + hubs.length];
        label[0] = shift;
        for (int i = 0; i < hubs.length; i++) {
            int hub = (int) hubs[i];
            label[1 + i] = (CornerIndex.lowerBound(distances.to(hub)) >> shift) << hubBits | hub;
        }
        return label;
    }

    /** A lower bound for the distance from the label's corner to a point, given that point's distance to each hub. */
    int shortestThrough(int[] label, int[] toHubs) {
        int shift = label[0];
        int hubMask = (1 << hubBits) - 1;
        int shortest = CornerIndex.FAR;
        for (int i = 1; i < label.length; i++) {
            shortest = Math.min(shortest, toHubs[label[i] & hubMask] + ((label[i] >>> hubBits) << shift));
        }
        return shortest;
    }

    private static int bitsIn(int value) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value);
    }
}
