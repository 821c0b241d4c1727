package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.Arrays;

/** The best way that a search has found so far to each of its nodes. */
final class SearchNodes {
    /** Lengths that differ by less than this are equal except for rounding. */
    static final double TIE = 1e-6;

    static final int NO_PARENT = -1;

    private final IntList reached = new IntList();

    // Indexed by node. All but the cost are valid only for nodes that have been reached.
    private double[] costs = new double[0];
    private long[] points = new long[0];
    private int[] parents = new int[0];
    private byte[] turns = new byte[0];

    /** Forgets all nodes, and makes room for this many. */
    void reset(int count) {
        while (reached.size() > 0) {
            costs[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
        if (costs.length < count) {
            int capacity = count + count / 4;
            costs = new double[capacity];
            points = new long[capacity];
            parents = new int[capacity];
            turns = new byte[capacity];
            Arrays.fill(costs, Double.POSITIVE_INFINITY);
        }
    }

    /** Infinite for a node that has not been reached. */
    double cost(int node) {
        return costs[node];
    }

    long point(int node) {
        return points[node];
    }

    /** 1 or -1 if the path turns left or right around the node; 0 at its ends. */
    int turn(int node) {
        return turns[node];
    }

    void reach(int node, long point, int parent, double cost, int turn) {
        if (costs[node] == Double.POSITIVE_INFINITY) {
            reached.add(node);
        }
        costs[node] = cost;
        points[node] = point;
        parents[node] = parent;
        turns[node] = (byte) turn;
    }

    /**
     * Chooses between two equally short ways to a node by their directions alone. Server and client then pass a box on the same side, although they search in different orders.
     *
     * @param hand 1 or -1; searches that run in opposite directions agree if their hands are opposite
     */
    boolean prefers(int node, int parent, int hand) {
        long known = points[node] - points[parents[node]];
        long other = points[node] - points[parent];
        return hand * PlaneMath.cross(x(known), y(known), x(other), y(other)) > 0;
    }

    int parent(int node) {
        return parents[node];
    }

    void setParent(int node, int parent) {
        parents[node] = parent;
    }

    /** Adds the points from this node back to the first. */
    void addPathFrom(int last, LongList path) {
        for (int node = last; node != NO_PARENT; node = parents[node]) {
            path.add(points[node]);
        }
    }
}
