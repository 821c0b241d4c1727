package dev.ninegrid.nav.index;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.MinHeap;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import java.util.Arrays;

/**
 * A sample of the shortest paths that no hub covers yet, stored as trees, which finds the corner that lies on most of
 * them. A path counts for a corner in proportion to how far along it the corner lies; otherwise the roots of the trees
 * would always win.
 */
final class ShortestPathSample {
    static final int BYTES_PER_NODE = 36;

    // Indexed by corner.
    private final double[] scores;
    private final int[] lastNodes;

    // Indexed by tree node.
    private final int[] cornerOf;
    private final int[] sameCorner;
    private final int[] parents;
    private final int[] firstChildren;
    private final int[] siblings;
    private final double[] depths;

    /** The sum of 1 / depth over the node and all below it that are not covered. */
    private final double[] weights;

    private final MinHeap best = new MinHeap();
    private final IntList pending = new IntList();
    private int size;

    ShortestPathSample(int corners, int capacity) {
        scores = new double[corners];
        lastNodes = new int[corners];
        cornerOf = new int[capacity];
        sameCorner = new int[capacity];
        parents = new int[capacity];
        firstChildren = new int[capacity];
        siblings = new int[capacity];
        depths = new double[capacity];
        weights = new double[capacity];
    }

    void clear() {
        size = 0;
        best.clear();
        Arrays.fill(scores, 0);
        Arrays.fill(lastNodes, HalfEdgeMesh.NONE);
    }

    int size() {
        return size;
    }

    void add(PrunedDijkstraTree tree) {
        int root = size;
        for (int i = 0; i < tree.members.size(); i++) {
            int corner = tree.members.get(i);
            int node = size++;
            cornerOf[node] = corner;
            sameCorner[node] = lastNodes[corner];
            lastNodes[corner] = node;
            depths[node] = tree.distances[corner];
            firstChildren[node] = HalfEdgeMesh.NONE;
            parents[node] = node == root ? HalfEdgeMesh.NONE : lastNodes[tree.parents[corner]];
            weights[node] = node == root ? 0 : 1 / depths[node];
        }
        for (int node = size - 1; node > root; node--) {
            int parent = parents[node];
            weights[parent] += weights[node];
            siblings[node] = firstChildren[parent];
            firstChildren[parent] = node;
            scores[cornerOf[node]] += depths[node] * weights[node];
        }
    }

    /** Call after the last tree is added. */
    void rank(IntList candidates) {
        for (int i = 0; i < candidates.size(); i++) {
            best.add(-scores[candidates.get(i)], candidates.get(i));
        }
    }

    /** Removes and returns the best remaining candidate, and marks its paths as covered. */
    int takeBest() {
        while (true) {
            double score = -best.leastKey();
            int corner = best.removeLeast();
            if (score <= scores[corner]) {
                for (int node = lastNodes[corner]; node != HalfEdgeMesh.NONE; node = sameCorner[node]) {
                    cover(node);
                }
                return corner;
            }
            best.add(-scores[corner], corner);
        }
    }

    private void cover(int top) {
        double weight = weights[top];
        for (int node = parents[top]; node != HalfEdgeMesh.NONE && weight > 0; node = parents[node]) {
            subtractWeight(node, weight);
        }
        pending.add(top);
        while (pending.size() > 0) {
            int node = pending.removeLast();
            if (weights[node] > 0) {
                subtractWeight(node, weights[node]);
                for (int child = firstChildren[node]; child != HalfEdgeMesh.NONE; child = siblings[child]) {
                    pending.add(child);
                }
            }
        }
    }

    private void subtractWeight(int node, double weight) {
        weights[node] -= weight;
        scores[cornerOf[node]] -= depths[node] * weight;
    }
}
