package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.geometry.SegmentTree;
import dev.ninegrid.nav.mesh.MeshBoundary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Tells, without a search, whether boxes seal one point off from another. Immutable.
 *
 * <p>Take the graph whose nodes are the boxes and the rings of the mesh's boundary, with an edge wherever two touch.
 * Each cycle of it is a closed curve that no unit can cross, and two points of one region are connected exactly if they
 * are inside the same cycles. Each cycle of a basis gets a random 64-bit number. A point's label is the XOR of the
 * numbers of the cycles around it, which one ray from the point finds by counting crossings.
 */
final class Enclosures {
    /** How far a point on a boundary is moved into the open, so that it lies on no curve. */
    private static final double NUDGE = 1e-4;

    private static final int NO_WALL = -1;

    /** How many other boxes are tried in order to show that a contact between two boxes is redundant. */
    private static final int MAX_THIRD_BOXES = 32;

    /** An edge of the graph, drawn from a box's centre through a shared point to a box's centre or a wall's start. */
    private record Contact(int node, int otherNode, long from, double viaX, double viaY, long to, int wall) {}

    /** A contact that lies on cycles, with the XOR of their numbers. */
    private record Barrier(Contact contact, long cycles) {}

    private final ObstacleSet set;
    private final SegmentTree walls;
    private final List<Barrier> barriers = new ArrayList<>();

    /** The XOR of the cycles that run along each boundary segment, from the key up to the next key. */
    private final NavigableMap<Integer, Long> cyclesAlongWalls = new TreeMap<>();

    Enclosures(ObstacleSet set) {
        this.set = set;
        walls = set.baked.boundary().edges();
        var ringNodes = new HashMap<Integer, Integer>();
        List<Contact> contacts = contacts(ringNodes);
        long[] cycles = numberCycles(contacts, set.slotCount() + ringNodes.size());
        for (int i = 0; i < cycles.length; i++) {
            if (cycles[i] != 0) {
                Contact contact = contacts.get(i);
                barriers.add(new Barrier(contact, cycles[i]));
                if (contact.wall != NO_WALL) {
                    cyclesAlongWalls.merge(contact.wall, cycles[i], (a, b) -> a ^ b);
                }
            }
        }
        // A cycle that joins a ring also leaves it, so the running XOR is back at zero at the end of each ring.
        long running = 0;
        for (Map.Entry<Integer, Long> entry : cyclesAlongWalls.entrySet()) {
            running ^= entry.getValue();
            entry.setValue(running);
        }
    }

    private List<Contact> contacts(Map<Integer, Integer> ringNodes) {
        MeshBoundary boundary = set.baked.boundary();
        var contacts = new ArrayList<Contact>();
        for (Obstacle obstacle : set.all()) {
            for (int wall : obstacle.wallContacts) {
                int ring =
                        ringNodes.computeIfAbsent(boundary.ringOf(wall), first -> set.slotCount() + ringNodes.size());
                contacts.add(contactOn(walls.start(wall), walls.end(wall), obstacle, ring, walls.start(wall), wall));
            }
            List<Obstacle> neighbours = set.grid.touching(obstacle);
            List<Obstacle> earlier = earlierThan(obstacle, neighbours);
            for (Obstacle other : neighbours) {
                if (other.slot > obstacle.slot && !isRedundant(obstacle, other, earlier)) {
                    contacts.add(contactBetween(obstacle, other));
                }
            }
        }
        return contacts;
    }

    /** Some of the neighbours that have a lower slot, spread evenly over the list. */
    private static List<Obstacle> earlierThan(Obstacle obstacle, List<Obstacle> neighbours) {
        var earlier = new ArrayList<Obstacle>(neighbours);
        earlier.removeIf(other -> other.slot > obstacle.slot);
        if (earlier.size() <= MAX_THIRD_BOXES) {
            return earlier;
        }
        return IntStream.range(0, MAX_THIRD_BOXES)
                .mapToObj(i -> earlier.get(i * earlier.size() / MAX_THIRD_BOXES))
                .toList();
    }

    /**
     * Three boxes with a point in common enclose nothing, so the two later ones need only their contacts with the
     * earliest. Otherwise a pile of boxes would have a contact for each pair.
     */
    private static boolean isRedundant(Obstacle obstacle, Obstacle other, List<Obstacle> earlier) {
        for (Obstacle third : earlier) {
            if (obstacle.outline.surelyMeets(other.outline, third.outline)) {
                return true;
            }
        }
        return false;
    }

    private static Contact contactBetween(Obstacle obstacle, Obstacle other) {
        BoxOutline outline = other.outline;
        int side = outline.sideTouching(obstacle.outline);
        long inBoth = obstacle.outline.centre();
        return side < 0
                ? contactOn(inBoth, inBoth, obstacle, other.slot, outline.centre(), NO_WALL)
                : contactOn(
                        outline.vertex(side),
                        outline.vertex(side + 1),
                        obstacle,
                        other.slot,
                        outline.centre(),
                        NO_WALL);
    }

    /** The contact through the middle of the part of a segment that the obstacle covers. */
    private static Contact contactOn(long a, long b, Obstacle obstacle, int otherNode, long to, int wall) {
        double share = (obstacle.outline.entry(a, b) + obstacle.outline.exit(a, b)) / 2;
        return new Contact(
                obstacle.slot,
                otherNode,
                obstacle.outline.centre(),
                x(a) + share * x(b - a),
                y(a) + share * y(b - a),
                to,
                wall);
    }

    /**
     * Returns for each contact the XOR of the cycles through it. Each contact outside a spanning forest closes one
     * cycle. The forest's own contacts then follow from the leaves inward, because the XOR at every node is zero.
     */
    private static long[] numberCycles(List<Contact> contacts, int nodeCount) {
        var random = new SplittableRandom(0);
        long[] cycles = new long[contacts.size()];
        long[] unbalanced = new long[nodeCount];
        int[] degrees = new int[nodeCount];
        int[] forestContactsXor = new int[nodeCount];
        int[] parents = new int[nodeCount];
        Arrays.setAll(parents, node -> node);
        for (int i = 0; i < cycles.length; i++) {
            int a = contacts.get(i).node;
            int b = contacts.get(i).otherNode;
            if (rootOf(a, parents) == rootOf(b, parents)) {
                cycles[i] = random.nextLong();
                unbalanced[a] ^= cycles[i];
                unbalanced[b] ^= cycles[i];
            } else {
                parents[rootOf(a, parents)] = rootOf(b, parents);
                degrees[a]++;
                degrees[b]++;
                forestContactsXor[a] ^= i;
                forestContactsXor[b] ^= i;
            }
        }
        for (int first = 0; first < nodeCount; first++) {
            int leaf = first;
            while (degrees[leaf] == 1) {
                int i = forestContactsXor[leaf];
                int inner = contacts.get(i).node ^ contacts.get(i).otherNode ^ leaf;
                cycles[i] = unbalanced[leaf];
                unbalanced[inner] ^= cycles[i];
                forestContactsXor[inner] ^= i;
                degrees[leaf]--;
                degrees[inner]--;
                leaf = inner;
            }
        }
        return cycles;
    }

    private static int rootOf(int node, int[] parents) {
        int root = node;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    /** Open points of one region of the mesh are connected if their labels are equal. */
    long labelOf(long openPoint) {
        if (barriers.isEmpty()) {
            return 0;
        }
        OpenSector sector = Objects.requireNonNull(OpenSector.at(set, openPoint));
        double angle = sector.isAllRound() ? 1 : sector.middle();
        var ray = new EastwardRay(openPoint, NUDGE * StrictMath.cos(angle), NUDGE * StrictMath.sin(angle));
        long label = 0;
        for (Barrier barrier : barriers) {
            Contact contact = barrier.contact;
            if (ray.crosses(contact.from, contact.viaX, contact.viaY)
                    != ray.crosses(contact.to, contact.viaX, contact.viaY)) {
                label ^= barrier.cycles;
            }
        }
        var near = new IntList();
        walls.findAlong(openPoint, PlaneMath.point(set.baked.bounds().maxX() + 1, y(openPoint)), 0, near);
        for (int i = 0; i < near.size(); i++) {
            int wall = near.get(i);
            if (ray.crosses(walls.start(wall), x(walls.end(wall)), y(walls.end(wall)))) {
                Map.Entry<Integer, Long> cycles = cyclesAlongWalls.floorEntry(wall);
                label ^= cycles == null ? 0 : cycles.getValue();
            }
        }
        return label;
    }

    private record EastwardRay(long point, double nudgeX, double nudgeY) {
        boolean crosses(long start, double endX, double endY) {
            double fromY = y(start) - y(point) - nudgeY;
            double toY = endY - y(point) - nudgeY;
            if (fromY > 0 == toY > 0) {
                return false;
            }
            double fromX = x(start) - x(point) - nudgeX;
            double toX = endX - x(point) - nudgeX;
            return fromX + (toX - fromX) * fromY / (fromY - toY) > 0;
        }
    }
}
