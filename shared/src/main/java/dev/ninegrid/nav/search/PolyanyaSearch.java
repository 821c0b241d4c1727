package dev.ninegrid.nav.search;

import static dev.ninegrid.nav.geometry.PlaneMath.cross;
import static dev.ninegrid.nav.geometry.PlaneMath.length;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.MinHeap;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.world.SearchTrace;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Polyanya (Cui, Harabor and Grastien, 2017): an A* search whose nodes are a root point and an interval of an edge that
 * is visible from it. Intervals that are hidden from a root are generated from the corner that hides them, which is
 * queued as a node of its own.
 */
public final class PolyanyaSearch extends VisibilityTraversal {
    // The layout of a node in the int array. In a free node, ROOT holds the next free node.
    private static final int ROOT = 0;
    private static final int ENTRY = 1;
    private static final int RIGHT = 2;
    private static final int LEFT = 4;
    private static final int VISIT = 6;
    private static final int NODE_SIZE = 7;

    /** Keeps a path that ends at a corner from beating, by rounding error, one that continues around it. */
    private static final double TIE = 1e-5;

    private final DeadEnds deadEnds;
    private final MeshLocation start;
    private final MeshLocation goal;
    private final MinHeap open = new MinHeap();

    /** The root number of the start. The root number of a corner is the corner's own number. */
    private final int startRoot;

    // Indexed by root. The visit count rises whenever a root's cost improves, which identifies stale nodes in the
    // queue.
    private final double[] costs;
    private final int[] parents;
    private final int[] visits;
    private final IntList reached = new IntList();

    private int[] nodes = new int[64 * NODE_SIZE];
    private int nodesTaken;
    private int nodesEnd;
    private int firstFree;
    private int root;
    private int lastRoot;
    private double shortest;

    public PolyanyaSearch(BakedMesh baked, MeshLocation start, MeshLocation goal) {
        super(baked.mesh(), baked.corners());
        deadEnds = baked.deadEnds();
        this.start = start;
        this.goal = goal;
        startRoot = corners.count();
        costs = new double[startRoot + 1];
        parents = new int[startRoot + 1];
        visits = new int[startRoot + 1];
        Arrays.fill(costs, 0, startRoot, Double.POSITIVE_INFINITY);
    }

    /**
     * Adds the path's corners in reverse order, and returns whether there is a path. Start and goal must not share a
     * polygon.
     *
     * @param maxNodes the search gives up, and returns false, rather than take more nodes than this from its queue
     */
    public boolean search(IntList path, int maxNodes, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        reset();
        root = startRoot;
        castFrom(start);
        while (!open.isEmpty() && open.leastKey() < shortest) {
            if (nodesTaken++ == maxNodes) {
                return false;
            }
            int node = open.removeLeast();
            root = nodes[node + ROOT];
            nodes[node + ROOT] = firstFree;
            firstFree = node;
            if (nodes[node + VISIT] == visits[root]) {
                expand(node, observer);
            }
        }
        if (lastRoot == HalfEdgeMesh.NONE) {
            return false;
        }
        for (int corner = lastRoot; corner != startRoot; corner = parents[corner]) {
            path.add(corner);
        }
        return true;
    }

    /** How many nodes the last search took from its queue, as a measure of its cost. */
    public int nodesTaken() {
        return nodesTaken;
    }

    private void reset() {
        nodesTaken = 0;
        while (reached.size() > 0) {
            costs[reached.removeLast()] = Double.POSITIVE_INFINITY;
        }
        open.clear();
        nodesEnd = 0;
        firstFree = HalfEdgeMesh.NONE;
        lastRoot = HalfEdgeMesh.NONE;
        shortest = Double.POSITIVE_INFINITY;
    }

    private void expand(int node, @Nullable Consumer<SearchTrace.SearchNode> observer) {
        int entry = nodes[node + ENTRY];
        int rightX = nodes[node + RIGHT];
        int rightY = nodes[node + RIGHT + 1];
        int leftX = nodes[node + LEFT];
        int leftY = nodes[node + LEFT + 1];
        if (entry == HalfEdgeMesh.NONE) {
            castFrom(root, rightX, rightY, leftX, leftY);
            return;
        }
        rootX = root == startRoot ? start.x() : corners.x(root);
        rootY = root == startRoot ? start.y() : corners.y(root);
        if (observer != null) {
            double right = reach(entry, rightX, rightY);
            double left = reach(entry, leftX, leftY);
            observer.accept(new SearchTrace.SearchNode(
                    PlaneMath.position(PlaneMath.point(rootX, rootY)),
                    PlaneMath.position(PlaneMath.rounded(rootX + right * rightX, rootY + right * rightY)),
                    PlaneMath.position(PlaneMath.rounded(rootX + left * leftX, rootY + left * leftY))));
        }
        follow(entry, rightX, rightY, leftX, leftY);
    }

    @Override
    void onPolygon(int polygon, int rightX, int rightY, int leftX, int leftY) {
        int dx = goal.x() - rootX;
        int dy = goal.y() - rootY;
        if (goal.isIn(polygon) && isBetween(dx, dy, rightX, rightY, leftX, leftY)) {
            double cost = costs[root] + length(dx, dy);
            if (cost < shortest) {
                shortest = cost;
                lastRoot = root;
            }
        }
    }

    @Override
    void onCorner(int corner, int dx, int dy) {
        long ahead = cross(dx, dy, corners.aheadX(corner), corners.aheadY(corner));
        long behind = cross(dx, dy, corners.behindX(corner), corners.behindY(corner));
        boolean turnsLeft = behind > 0 && ahead >= 0;
        boolean turnsRight = ahead < 0 && behind <= 0;
        double cost = costs[root] + length(dx, dy) + (turnsLeft || turnsRight ? 0 : TIE);
        if (cost >= costs[corner]) {
            return;
        }
        if (costs[corner] == Double.POSITIVE_INFINITY) {
            reached.add(corner);
        }
        costs[corner] = cost;
        parents[corner] = root;
        visits[corner]++;
        double estimate = cost + length(goal.x() - corners.x(corner), goal.y() - corners.y(corner));
        if (turnsLeft) {
            push(estimate, corner, HalfEdgeMesh.NONE, dx, dy, corners.behindX(corner), corners.behindY(corner));
        } else if (turnsRight) {
            push(estimate, corner, HalfEdgeMesh.NONE, corners.aheadX(corner), corners.aheadY(corner), dx, dy);
        }
    }

    @Override
    void onBeam(int entry, int rightX, int rightY, int leftX, int leftY) {
        if (!deadEnds.leadsAwayFrom(goal, entry)) {
            double estimate = costs[root] + throughInterval(entry, rightX, rightY, leftX, leftY);
            push(estimate, root, entry, rightX, rightY, leftX, leftY);
        }
    }

    /**
     * The heuristic: the length of the shortest path from the root through the interval to the goal, ignoring walls.
     */
    private double throughInterval(int entry, int rightX, int rightY, int leftX, int leftY) {
        int edgeX = mesh.x(mesh.next(entry)) - mesh.x(entry);
        int edgeY = mesh.y(mesh.next(entry)) - mesh.y(entry);
        double goalX = goal.x() - rootX;
        double goalY = goal.y() - rootY;
        long beyond = cross(edgeX, edgeY, goal.x() - mesh.x(entry), goal.y() - mesh.y(entry));
        if (beyond < 0) {
            double mirror = 2.0 * beyond / PlaneMath.dot(edgeX, edgeY, edgeX, edgeY);
            goalX += mirror * edgeY;
            goalY -= mirror * edgeX;
        }
        boolean pastRight = rightX * goalY < rightY * goalX;
        boolean pastLeft = leftX * goalY > leftY * goalX;
        if (!pastRight && !pastLeft) {
            return length(goalX, goalY);
        }
        int rayX = pastRight ? rightX : leftX;
        int rayY = pastRight ? rightY : leftY;
        double reach = reach(entry, rayX, rayY);
        return reach * length(rayX, rayY) + length(goalX - reach * rayX, goalY - reach * rayY);
    }

    /** The factor by which a ray from the root must be scaled to reach an edge. */
    private double reach(int edge, int rayX, int rayY) {
        int edgeX = mesh.x(mesh.next(edge)) - mesh.x(edge);
        int edgeY = mesh.y(mesh.next(edge)) - mesh.y(edge);
        return (double) cross(mesh.x(edge) - rootX, mesh.y(edge) - rootY, edgeX, edgeY)
                / cross(rayX, rayY, edgeX, edgeY);
    }

    private void push(double estimate, int nodeRoot, int entry, int rightX, int rightY, int leftX, int leftY) {
        int node = firstFree;
        if (node != HalfEdgeMesh.NONE) {
            firstFree = nodes[node + ROOT];
        } else {
            if (nodesEnd == nodes.length) {
                nodes = Arrays.copyOf(nodes, 2 * nodesEnd);
            }
            node = nodesEnd;
            nodesEnd += NODE_SIZE;
        }
        nodes[node + ROOT] = nodeRoot;
        nodes[node + ENTRY] = entry;
        nodes[node + RIGHT] = rightX;
        nodes[node + RIGHT + 1] = rightY;
        nodes[node + LEFT] = leftX;
        nodes[node + LEFT + 1] = leftY;
        nodes[node + VISIT] = visits[nodeRoot];
        open.add(estimate, node);
    }
}
