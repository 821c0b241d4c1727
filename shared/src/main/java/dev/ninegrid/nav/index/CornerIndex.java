package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * What searches among obstacles add to the {@link HubLabels}: each corner's neighbours, and its full label. A hub label
 * covers only paths that wrap around its corner, but an obstacle can lead a path to a corner from which the shortest way
 * on does not. A full label covers paths that leave in any direction.
 *
 * <p>Any thread may use it. Each corner is filled in on first use, so a game without obstacles pays nothing.
 */
public final class CornerIndex {
    /** Stands for any greater distance too. */
    static final int FAR = Integer.MAX_VALUE / 2;

    /** A path that is longer than another by less than this may be equal to it except for rounding. */
    private static final double TIE = 1e-3;

    final LabelPacking packing;

    private final BakedMesh baked;
    private final HubLabels labels;
    private final int[] cornerOfHub;
    private final AtomicReferenceArray<int[]> neighbours;
    private final AtomicReferenceArray<int[]> fullLabels;

    public CornerIndex(BakedMesh baked, HubLabels labels) {
        this.baked = baked;
        this.labels = labels;
        int count = baked.corners().count();
        packing = new LabelPacking(count);
        cornerOfHub = new int[count];
        for (int corner = 0; corner < count; corner++) {
            cornerOfHub[labels.hubs[labels.firstEntry[corner]]] = corner;
        }
        neighbours = new AtomicReferenceArray<>(2 * count);
        fullLabels = new AtomicReferenceArray<>(count);
    }

    public HubLabels labels() {
        return labels;
    }

    /** Rounds a distance down to an int so small that two of them can be added. */
    static int lowerBound(double distance) {
        return (int) Math.min(distance, FAR);
    }

    /** Fills in all corners. Returns false if the thread is interrupted first. */
    public boolean complete() {
        var reader = new Reader();
        for (int corner = 0; corner < cornerOfHub.length; corner++) {
            if (Thread.currentThread().isInterrupted()) {
                return false;
            }
            reader.fullLabel(corner);
        }
        return true;
    }

    /** One thread's access to the index, with the buffers in which it computes what is missing. */
    final class Reader {
        private final WallCorners corners = baked.corners();
        private final VisibleCornerSweep sweep = new VisibleCornerSweep(baked.mesh(), corners, baked.deadEnds());
        private final HubDistances distances = new HubDistances(corners, labels);
        private final LongList entries = new LongList();

        int[] neighbours(int corner, boolean turnsLeft) {
            int[] known = neighbours.get(2 * corner + (turnsLeft ? 1 : 0));
            return known != null ? known : sweepAround(corner, turnsLeft);
        }

        int[] fullLabel(int corner) {
            int[] known = fullLabels.get(corner);
            return known != null ? known : buildFullLabel(corner);
        }

        private int[] sweepAround(int corner, boolean turnsLeft) {
            sweep.around(corner, turnsLeft);
            int[] found = sweep.foundCorners();
            neighbours.lazySet(2 * corner + (turnsLeft ? 1 : 0), found);
            return found;
        }

        private int[] buildFullLabel(int corner) {
            distances.clear();
            sweepAround(corner, false);
            distances.spread(corners.point(corner), sweep);
            sweepAround(corner, true);
            distances.spread(corners.point(corner), sweep);
            sweep.from(
                    corner,
                    -corners.behindX(corner),
                    -corners.behindY(corner),
                    -corners.aheadX(corner),
                    -corners.aheadY(corner));
            distances.spread(corners.point(corner), sweep);
            entries.clear();
            for (int i = 0; i < distances.reachedCount(); i++) {
                int hub = distances.reached(i);
                if (!hasShorterWay(hub)) {
                    entries.add(hub);
                }
            }
            int[] label = packing.pack(entries.sorted(), distances);
            fullLabels.lazySet(corner, label);
            return label;
        }

        private boolean hasShorterWay(int hub) {
            int corner = cornerOfHub[hub];
            double limit = distances.to(hub) - TIE;
            for (int entry = labels.firstEntry[corner]; entry < labels.firstEntry[corner + 1]; entry++) {
                if (distances.to(labels.hubs[entry]) + labels.distances[entry] < limit) {
                    return true;
                }
            }
            return false;
        }
    }
}
