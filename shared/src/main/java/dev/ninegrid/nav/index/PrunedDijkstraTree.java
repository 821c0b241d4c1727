package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.MinHeap;
import dev.ninegrid.nav.mesh.CornerBearing;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import java.util.Arrays;

/**
 * The Dijkstra tree of taut paths from one corner, pruned wherever the labels built so far already give a path that is
 * as short.
 */
final class PrunedDijkstraTree {
    /** Path lengths that differ by less than a billionth of a tile are equal except for rounding. */
    private static final double TIE = 1e-6;

    /** The tree's corners, parents first. */
    final IntList members = new IntList();

    // Indexed by corner, and valid for members only.
    final double[] distances;
    final int[] parents;

    private final VisibilityGraph graph;
    private final MutableHubLabels labels;
    private final IndexBudget budget;
    private final MinHeap open = new MinHeap();
    private final IntList reached = new IntList();
    private final double[] rootToHub;

    /** For each corner, the bearing of the line to its parent. */
    private final float[] arrivals;

    PrunedDijkstraTree(VisibilityGraph graph, MutableHubLabels labels, IndexBudget budget) {
        this.graph = graph;
        this.labels = labels;
        this.budget = budget;
        distances = new double[graph.size()];
        parents = new int[graph.size()];
        arrivals = new float[graph.size()];
        rootToHub = new double[graph.size()];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        Arrays.fill(rootToHub, Double.POSITIVE_INFINITY);
    }

    void grow(int root) {
        while (reached.size() > 0) {
            distances[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
        members.clear();
        int[] rootHubs = labels.hubs[root];
        for (int entry = 0; entry < labels.sizes[root]; entry++) {
            rootToHub[rootHubs[entry]] = labels.distances[root][entry];
        }
        reach(root, 0, HalfEdgeMesh.NONE);
        long steps = 0;
        while (!open.isEmpty()) {
            double distance = open.leastKey();
            int corner = open.removeLeast();
            steps += 32;
            if (distance == distances[corner] && !isCovered(corner, distance)) {
                members.add(corner);
                steps += labels.sizes[corner] + relaxLinks(corner);
            }
        }
        for (int entry = 0; entry < labels.sizes[root]; entry++) {
            rootToHub[rootHubs[entry]] = Double.POSITIVE_INFINITY;
        }
        budget.spend(steps, 0);
    }

    /** Tries the latest hubs first: they are the nearest, and so the most likely to lie on the path. */
    private boolean isCovered(int corner, double distance) {
        int[] hubs = labels.hubs[corner];
        double[] toHubs = labels.distances[corner];
        double limit = distance + TIE;
        for (int entry = labels.sizes[corner] - 1; entry >= 0; entry--) {
            if (rootToHub[hubs[entry]] + toHubs[entry] <= limit) {
                return true;
            }
        }
        return false;
    }

    /** Relaxes the links that wrap around the corner, and returns their number. */
    private int relaxLinks(int corner) {
        int first = graph.firstLink[corner];
        int end = graph.firstLink[corner + 1];
        boolean isRoot = parents[corner] == HalfEdgeMesh.NONE;
        float limit = isRoot ? CornerBearing.HIGHEST : CornerBearing.limit(arrivals[corner]);
        if (isRoot || CornerBearing.leavesLow(arrivals[corner])) {
            int link = first;
            while (link < end && graph.bearings[link] <= limit) {
                relax(corner, link++);
            }
            return link - first;
        }
        int link = end;
        while (link > first && graph.bearings[link - 1] >= limit) {
            relax(corner, --link);
        }
        return end - link;
    }

    private void relax(int corner, int link) {
        int target = graph.targets[link];
        double through = distances[corner] + graph.lengths[link];
        if (through < distances[target]) {
            arrivals[target] = graph.backBearings[link];
            reach(target, through, corner);
        }
    }

    private void reach(int corner, double distance, int parent) {
        if (distances[corner] == Double.POSITIVE_INFINITY) {
            reached.add(corner);
        }
        distances[corner] = distance;
        parents[corner] = parent;
        open.add(distance, corner);
    }
}
