package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.cross;
import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.MinHeap;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.DeadEnds;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.mesh.MeshLocation;
import dev.ninegrid.nav.mesh.WallCorners;
import dev.ninegrid.nav.search.CornerGraph;
import dev.ninegrid.nav.search.LineOfSight;
import dev.ninegrid.nav.search.PathEnds;
import dev.ninegrid.nav.search.VisibleCornerSweep;
import java.util.List;

/**
 * Finds exact shortest paths among boxes, by A* over the mesh's corners and the boxes' vertices.
 *
 * <p>The search works in rounds, and each round respects only the boxes that an earlier round's path has touched. Boxes
 * only lengthen paths, so a path that touches no further box is the shortest among all of them. If the rounds do too
 * much work, a last one takes all boxes into account.
 *
 * <p>It runs from the goal back to the start, because the index measures distances from the start, and it ends
 * where it rejoins the {@link StaticPath}. If the boxes are nearer to the start, the two ends are swapped first, which
 * makes the part that has to be searched the shorter one. A leg is tested for obstructions only when it leaves the queue.
 */
public final class ObstacleSearch {
    private static final int MAX_ROUNDS = 16;
    private static final int MAX_BOXES_EXAMINED = 100_000;

    /** After this many expansions, the search makes sure that there is a path at all. */
    private static final int EXPANSIONS_BEFORE_SEAL_CHECK = 1_000;

    // The layout of a queued leg in the list of longs.
    private static final int NODES = 0;
    private static final int POINT = 1;
    private static final int COST = 2;
    private static final int TURN = 3;

    private final HalfEdgeMesh mesh;
    private final WallCorners corners;
    private final DeadEnds deadEnds;
    private final PathEnds ends;
    private final LineOfSight lineOfSight;
    private final VisibleCornerSweep sweep;
    private final ActiveObstacles active;
    private final ShadowCaster shadowCaster = new ShadowCaster();
    private final SearchNodes nodes = new SearchNodes();
    private final StaticPath barePath = new StaticPath();
    private final VertexEstimates estimates = new VertexEstimates();
    private final MinHeap open = new MinHeap();
    private final LongList legs = new LongList();
    private final IntList nextCorners = new IntList();

    // A corner's node is its own number. The goal and the start follow, and then the vertices, slot by slot.
    private final int goalNode;
    private final int startNode;
    private final int firstVertexNode;

    private ObstacleSet set;
    private CornerGraph graph;
    private boolean swapped;
    private int expansions;
    private long boxesExamined;

    // The node that is being expanded, and the rays between which a taut path can leave it. They are zero at the goal.
    private int root;
    private long rootPoint;
    private long right;
    private long left;

    /** A mask of the polygons that may be visible from the root. */
    private long polygonsInView;

    public ObstacleSearch(ObstacleSet set, PathEnds ends, CornerGraph graph) {
        this.set = set;
        this.ends = ends;
        this.graph = graph;
        mesh = set.baked.mesh();
        corners = set.baked.corners();
        deadEnds = set.baked.deadEnds();
        lineOfSight = new LineOfSight(mesh, corners);
        sweep = new VisibleCornerSweep(mesh, corners, deadEnds);
        active = new ActiveObstacles(set);
        goalNode = corners.count();
        startNode = goalNode + 1;
        firstVertexNode = goalNode + 2;
    }

    /**
     * Turns the shortest path on the bare mesh into the shortest among the boxes. Both ends must be open.
     *
     * @param path the points from start to goal, which are replaced
     * @return false if the boxes seal the goal off; the path is then undefined
     */
    public boolean reroute(ObstacleSet obstacles, CornerGraph cornerGraph, LongList path) {
        set = obstacles;
        graph = cornerGraph;
        active.reset(set);
        if (!active.activateAlong(path)) {
            return true;
        }
        barePath.set(path);
        barePath.findClearPart(active);
        swapped = barePath.isClearerAtGoal(active);
        if (!swapped) {
            return searchInRounds(path);
        }
        barePath.reverse();
        ends.swap();
        try {
            path.reverse();
            boolean found = searchInRounds(path);
            path.reverse();
            return found;
        } finally {
            ends.swap();
        }
    }

    private boolean searchInRounds(LongList path) {
        expansions = 0;
        boxesExamined = 0;
        estimates.reset(set.slotCount());
        double bareLength = barePath.lengthUpTo(path.size() - 1);
        int rounds = 0;
        do {
            estimates.learn(
                    active.withVertices(),
                    path,
                    bareLength,
                    set.baked.boundary().edges());
            if (rounds++ == MAX_ROUNDS) {
                active.activateAll();
            }
            if (!search()) {
                return false;
            }
            path.clear();
            int last = nodes.parent(startNode);
            barePath.addPointsBefore(Math.max(1, indexOnBarePath(last)), path);
            nodes.addPathFrom(last, path);
        } while (!active.areAllActive() && active.activateAlong(path));
        return true;
    }

    private int indexOnBarePath(int node) {
        return isCorner(node) ? barePath.indexOf(nodes.point(node)) : StaticPath.NOT_ON_PATH;
    }

    private boolean search() {
        restart();
        while (!open.isEmpty() && open.leastKey() <= nodes.cost(startNode) + SearchNodes.TIE) {
            if (follow(open.removeLeast())
                    && ++expansions == EXPANSIONS_BEFORE_SEAL_CHECK
                    && !set.areConnected(ends.start().point(), ends.goal().point())) {
                return false;
            }
            if (boxesExamined > MAX_BOXES_EXAMINED && !active.areAllActive()) {
                active.activateAll();
                restart();
            }
        }
        return nodes.cost(startNode) < Double.POSITIVE_INFINITY;
    }

    private void restart() {
        // A box across the entrance of a dead end can force a path into it.
        ends.sweepInto(entrance -> active.touches(mesh.start(entrance), mesh.end(entrance)));
        graph.measureFromStart();
        barePath.findClearPart(active);
        nodes.reset(firstVertexNode + BoxOutline.MAX_VERTICES * set.slotCount());
        open.clear();
        legs.clear();
        root = goalNode;
        rootPoint = ends.goal().point();
        right = 0;
        left = 0;
        polygonsInView = ends.fromGoal().polygonMask();
        nodes.reach(goalNode, rootPoint, SearchNodes.NO_PARENT, 0, 0);
        offerCorners(ends.fromGoal().foundCorners());
        offerStartAndBoxes();
    }

    /** Takes a leg from the queue, and returns whether it led to an expansion. */
    private boolean follow(int leg) {
        int from = (int) (legs.get(leg + NODES) >> 32);
        int to = (int) legs.get(leg + NODES);
        long point = legs.get(leg + POINT);
        int turn = (int) legs.get(leg + TURN);
        double cost = Double.longBitsToDouble(legs.get(leg + COST));
        if (cost >= nodes.cost(to) - SearchNodes.TIE) {
            if (cost <= nodes.cost(to) + SearchNodes.TIE
                    && turn == nodes.turn(to)
                    && nodes.prefers(to, from, swapped ? -1 : 1)
                    && isClear(from, to, point, turn)) {
                nodes.setParent(to, from);
            }
            return false;
        }
        boolean isStale = to != startNode
                && cost > nodes.cost(from) + PlaneMath.distance(nodes.point(from), point) + SearchNodes.TIE;
        if (isStale || !isClear(from, to, point, turn)) {
            return false;
        }
        nodes.reach(to, point, from, cost, turn);
        if (to != startNode) {
            expand(to, point - nodes.point(from), turn > 0);
        }
        return true;
    }

    /** A leg from or to a corner is queued only if it is clear of the walls. */
    private boolean isClear(int from, int to, long point, int turn) {
        if (to == startNode && indexOnBarePath(from) != StaticPath.NOT_ON_PATH) {
            return true;
        }
        if (from >= firstVertexNode
                && to >= firstVertexNode
                && obstacleOf(from).slot == obstacleOf(to).slot
                && active.isIsolated(obstacleOf(from))) {
            return true;
        }
        if (active.blocks(nodes.point(from), point, isCorner(from) ? nodes.turn(from) : 0, isCorner(to) ? turn : 0)) {
            return false;
        }
        return isCorner(from)
                || isCorner(to)
                || locationOf(from).sharesPolygonWith(locationOf(to))
                || lineOfSight.isClear(locationOf(from), locationOf(to));
    }

    private void expand(int node, long arrival, boolean turnsLeft) {
        root = node;
        rootPoint = nodes.point(node);
        int rejoined = indexOnBarePath(node);
        if (rejoined != StaticPath.NOT_ON_PATH) {
            queue(startNode, ends.start().point(), 0, nodes.cost(node) + barePath.lengthUpTo(rejoined), 0);
            return;
        }
        int[] inView;
        if (isCorner(node)) {
            right = turnsLeft ? arrival : PlaneMath.point(corners.aheadX(node), corners.aheadY(node));
            left = turnsLeft ? PlaneMath.point(corners.behindX(node), corners.behindY(node)) : arrival;
            inView = graph.neighbours(node, turnsLeft);
            polygonsInView = -1;
        } else {
            Obstacle obstacle = obstacleOf(node);
            right = turnsLeft ? arrival : obstacle.outline.vertex(vertexOf(node) + 1) - rootPoint;
            left = turnsLeft ? obstacle.outline.vertex(vertexOf(node) - 1) - rootPoint : arrival;
            Obstacle.View view = obstacle.view(vertexOf(node), turnsLeft, sweep);
            inView = view.corners;
            polygonsInView = view.polygonMask;
        }
        offerCorners(inView);
        offerStartAndBoxes();
    }

    private void offerCorners(int[] inView) {
        nextCorners.clear();
        for (int corner : inView) {
            if (isTaut(corners.x(corner) - x(rootPoint), corners.y(corner) - y(rootPoint))
                    && !isInNeedlessDeadEnd(corner)) {
                nextCorners.add(corner);
            }
        }
        graph.prefetch(nextCorners);
        for (int i = 0; i < nextCorners.size(); i++) {
            offerCorner(nextCorners.get(i));
        }
    }

    private void offerCorner(int corner) {
        int dx = corners.x(corner) - x(rootPoint);
        int dy = corners.y(corner) - y(rootPoint);
        double cost = nodes.cost(root) + PlaneMath.length(dx, dy);
        if (cost <= nodes.cost(corner) + SearchNodes.TIE) {
            int turn = turnAround(
                    cross(dx, dy, corners.aheadX(corner), corners.aheadY(corner)),
                    cross(dx, dy, corners.behindX(corner), corners.behindY(corner)));
            queue(corner, corners.point(corner), turn, cost, graph.distanceToStart(corner));
        }
    }

    /** A path enters a dead end only to end there, or to get round a box at the entrance. */
    private boolean isInNeedlessDeadEnd(int corner) {
        DeadEnds.DeadEnd deadEnd = deadEnds.around(corner);
        return deadEnd != null
                && !deadEnd.contains(ends.start())
                && !deadEnd.contains(ends.goal())
                && !active.touches(deadEnd.entranceStart, deadEnd.entranceEnd);
    }

    private void offerStartAndBoxes() {
        long start = ends.start().point();
        boolean maySeeStart = isCorner(root)
                ? ends.fromStart().sees(root)
                : (polygonsInView & ends.start().polygonMask()) != 0;
        if (maySeeStart && isTaut(x(start - rootPoint), y(start - rootPoint))) {
            queue(startNode, start, 0, nodes.cost(root) + PlaneMath.distance(rootPoint, start), 0);
        }
        List<Obstacle> candidates =
                active.areAllActive() ? shadowCaster.cast(set, rootPoint, right, left) : active.withVertices();
        boxesExamined += candidates.size();
        for (int i = 0; i < candidates.size(); i++) {
            Obstacle obstacle = candidates.get(i);
            if ((obstacle.polygonMask & polygonsInView) != 0
                    && obstacle.outline.mayReachLeftOf(rootPoint, right)
                    && obstacle.outline.mayReachLeftOf(rootPoint, -left)) {
                offerVertices(obstacle);
            }
        }
    }

    private void offerVertices(Obstacle obstacle) {
        BoxOutline outline = obstacle.outline;
        for (int bits = active.verticesOf(obstacle) & outline.tangentsFrom(rootPoint); bits != 0; bits &= bits - 1) {
            int vertex = Integer.numberOfTrailingZeros(bits);
            long point = outline.vertex(vertex);
            int dx = x(point - rootPoint);
            int dy = y(point - rootPoint);
            if (!isTaut(dx, dy)) {
                continue;
            }
            int turn = turnAround(
                    PlaneMath.turn(rootPoint, point, outline.vertex(vertex + 1)),
                    PlaneMath.turn(rootPoint, point, outline.vertex(vertex - 1)));
            int node = firstVertexNode + BoxOutline.MAX_VERTICES * obstacle.slot + vertex;
            double cost = nodes.cost(root) + PlaneMath.length(dx, dy);
            // Walked the other way, the path turns the other way.
            if (cost <= nodes.cost(node) + SearchNodes.TIE
                    && (!isCorner(root)
                            || obstacle.view(vertex, turn < 0, sweep).hasCorner(root))) {
                double straight = PlaneMath.distance(point, ends.start().point());
                queue(node, point, turn, cost, Math.max(straight, estimates.of(obstacle, vertex)));
            }
        }
    }

    private void queue(int node, long point, int turn, double cost, double remaining) {
        if (cost + remaining <= nodes.cost(startNode) + SearchNodes.TIE) {
            open.add(cost + remaining, legs.size());
            legs.add((long) root << 32 | node);
            legs.add(point);
            legs.add(Double.doubleToRawLongBits(cost));
            legs.add(turn);
        }
    }

    /** Whether a path that leaves the root in this direction wraps around it. */
    private boolean isTaut(int dx, int dy) {
        if (right == 0) {
            return dx != 0 || dy != 0;
        }
        return cross(x(right), y(right), dx, dy) >= 0
                && cross(dx, dy, x(left), y(left)) >= 0
                && (PlaneMath.dot(x(right), y(right), dx, dy) > 0 || PlaneMath.dot(x(left), y(left), dx, dy) > 0);
    }

    /** From the sides of the arriving line on which a corner's two walls lie: 1 for left, -1 for right, 0 for both. */
    private static int turnAround(long ahead, long behind) {
        return ahead >= 0 && behind >= 0 ? 1 : ahead <= 0 && behind <= 0 ? -1 : 0;
    }

    private boolean isCorner(int node) {
        return node < goalNode;
    }

    private Obstacle obstacleOf(int node) {
        return set.inSlot((node - firstVertexNode) / BoxOutline.MAX_VERTICES);
    }

    private int vertexOf(int node) {
        return (node - firstVertexNode) % BoxOutline.MAX_VERTICES;
    }

    private MeshLocation locationOf(int node) {
        if (node < firstVertexNode) {
            return node == goalNode ? ends.goal() : ends.start();
        }
        return obstacleOf(node).location(vertexOf(node));
    }
}
