package dev.ninegrid.nav.obstacle;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import java.util.ArrayList;
import java.util.List;

/**
 * The obstacles that one search takes into account. Boxes that touch each other become active together, so that a fence
 * costs one round of the search, and not one for each of its parts.
 */
final class ActiveObstacles {
    /** With more obstacles than this, asking the grid is quicker than testing each. */
    private static final int MAX_TESTED_ONE_BY_ONE = 16;

    // A state holds these flags, and a bit for each vertex that a path can bend around.
    private static final int VERTEX_BITS = (1 << BoxOutline.MAX_VERTICES) - 1;
    private static final int KNOWN = 1 << BoxOutline.MAX_VERTICES;
    private static final int ISOLATED = KNOWN << 1;

    private final List<Obstacle> known = new ArrayList<>();
    private final List<Obstacle> withVertices = new ArrayList<>();
    private final IntList pendingSlots = new IntList();
    private ObstacleSet set;
    private boolean all;

    /** By slot; 0 for an obstacle that the search has not met. */
    private int[] states = new int[0];

    ActiveObstacles(ObstacleSet set) {
        this.set = set;
    }

    /** Starts a search, with no obstacle active. */
    void reset(ObstacleSet newSet) {
        known.forEach(obstacle -> states[obstacle.slot] = 0);
        known.clear();
        withVertices.clear();
        set = newSet;
        all = false;
        if (states.length < set.slotCount()) {
            states = new int[2 * set.slotCount()];
        }
    }

    void activateAll() {
        all = true;
    }

    boolean areAllActive() {
        return all;
    }

    /** Activates the obstacles that touch a path, and returns whether any of them was not active yet. */
    boolean activateAlong(LongList path) {
        int before = known.size();
        for (int i = 1; i < path.size(); i++) {
            long a = path.get(i - 1);
            long b = path.get(i);
            set.grid.anyAlong(a, b, obstacle -> {
                if (states[obstacle.slot] == 0 && obstacle.outline.touches(a, b)) {
                    activateWithNeighbours(obstacle);
                }
                return false;
            });
        }
        return known.size() > before;
    }

    private void activateWithNeighbours(Obstacle first) {
        states[first.slot] = KNOWN;
        pendingSlots.add(first.slot);
        while (pendingSlots.size() > 0) {
            for (Obstacle neighbour : examine(set.inSlot(pendingSlots.removeLast()))) {
                if (states[neighbour.slot] == 0) {
                    states[neighbour.slot] = KNOWN;
                    pendingSlots.add(neighbour.slot);
                }
            }
        }
    }

    /** Works out an obstacle's state, and returns the obstacles that it touches. */
    private List<Obstacle> examine(Obstacle obstacle) {
        List<Obstacle> neighbours = set.grid.touching(obstacle);
        int vertices = obstacle.verticesOnGround;
        for (Obstacle neighbour : neighbours) {
            for (int bits = vertices; bits != 0; bits &= bits - 1) {
                int i = Integer.numberOfTrailingZeros(bits);
                long vertex = obstacle.outline.vertex(i);
                // A vertex that several boxes share is left to the first of them.
                if (neighbour.outline.vertex(i) == vertex
                        ? Obstacle.BY_POSITION.compare(neighbour, obstacle) < 0
                        : neighbour.outline.contains(vertex)) {
                    vertices &= ~(1 << i);
                }
            }
        }
        boolean isolated = neighbours.isEmpty() && obstacle.wallContacts.length == 0;
        states[obstacle.slot] = vertices | KNOWN | (isolated ? ISOLATED : 0);
        known.add(obstacle);
        if (vertices != 0) {
            withVertices.add(obstacle);
        }
        return neighbours;
    }

    /** The active obstacles that a path can bend around. Incomplete once all are active. */
    List<Obstacle> withVertices() {
        return withVertices;
    }

    /** A bit for each vertex of an active obstacle that a path can bend around. */
    int verticesOf(Obstacle obstacle) {
        if (states[obstacle.slot] == 0) {
            examine(obstacle);
        }
        return states[obstacle.slot] & VERTEX_BITS;
    }

    /** Whether the obstacle touches no wall and no other box. */
    boolean isIsolated(Obstacle obstacle) {
        return (states[obstacle.slot] & ISOLATED) != 0;
    }

    /** Whether an active obstacle touches the segment. */
    boolean touches(long a, long b) {
        if (all || known.size() > MAX_TESTED_ONE_BY_ONE) {
            return set.grid.anyAlong(a, b, obstacle -> isActive(obstacle) && obstacle.outline.touches(a, b));
        }
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).outline.touches(a, b)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether an active obstacle blocks a leg of a path.
     *
     * @param turnAtA 1 or -1 if the path turns left or right around a corner of the mesh at a; otherwise 0
     */
    boolean blocks(long a, long b, int turnAtA, int turnAtB) {
        if (all || known.size() > MAX_TESTED_ONE_BY_ONE) {
            return set.grid.anyAlong(a, b, obstacle -> isActive(obstacle) && blocks(obstacle, a, b, turnAtA, turnAtB));
        }
        for (int i = 0; i < known.size(); i++) {
            Obstacle obstacle = known.get(i);
            if (obstacle.outline.isNear(a, b) && blocks(obstacle, a, b, turnAtA, turnAtB)) {
                return true;
            }
        }
        return false;
    }

    private boolean isActive(Obstacle obstacle) {
        return all || states[obstacle.slot] != 0;
    }

    /** A box that touches a corner from the outside of the bend leaves no way between the two. */
    private boolean blocks(Obstacle obstacle, long a, long b, int turnAtA, int turnAtB) {
        BoxOutline outline = obstacle.outline;

        if (isIsolated(obstacle)) {
            return outline.isCutBy(a, b);
        }
        int side = Long.signum(PlaneMath.turn(a, b, outline.centre()));
        return (turnAtA != 0 && turnAtA != side && outline.contains(a))
                || (turnAtB != 0 && turnAtB != side && outline.contains(b))
                || SegmentBlocking.blocks(set, obstacle, a, b);
    }
}
