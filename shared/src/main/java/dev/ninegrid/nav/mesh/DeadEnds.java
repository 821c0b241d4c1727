package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a mesh that have one entrance and no loop, such as alcoves, blind corridors and the steps of a jagged
 * wall. A shortest path enters one only if it ends there, so searches skip them.
 */
public final class DeadEnds {
    /** For a half-edge that is the entrance to a dead end, the number of polygons in the dead end; otherwise 0. */
    private final int[] sizes;

    /**
     * Numbers the polygons so that each dead end is a contiguous range, which starts with the polygon at its entrance.
     */
    private final int[] numbers;

    /** By corner: the smallest dead end that holds all the polygons around it. */
    private final @Nullable DeadEnd[] aroundCorners;

    private final HalfEdgeMesh mesh;

    /** One dead end, with the two ends of its entrance. */
    public final class DeadEnd {
        public final long entranceStart;
        public final long entranceEnd;
        private final int first;
        private final int size;

        private DeadEnd(int entrance) {
            entranceStart = mesh.start(entrance);
            entranceEnd = mesh.end(entrance);
            first = numbers[mesh.polygon(entrance)];
            size = sizes[entrance];
        }

        public boolean contains(MeshLocation location) {
            return isInRange(location, first, size);
        }
    }

    DeadEnds(HalfEdgeMesh mesh, WallCorners corners) {
        this.mesh = mesh;
        sizes = new int[mesh.edgeCount()];
        numbers = new int[mesh.polygonCount()];
        int[] innerCounts = new int[mesh.polygonCount()];
        IntList entrances = removeLeaves(innerCounts);
        int[] nextFree = new int[mesh.polygonCount()];
        int total = 0;
        for (int p = 0; p < numbers.length; p++) {
            numbers[p] = total;
            nextFree[p] = total + 1;
            total += isRemoved(p) ? 0 : 1 + innerCounts[p];
        }
        while (entrances.size() > 0) {
            int entrance = entrances.removeLast();
            int inner = mesh.polygon(entrance);
            int outer = mesh.polygon(mesh.twin(entrance));
            numbers[inner] = nextFree[outer];
            nextFree[inner] = numbers[inner] + 1;
            nextFree[outer] += sizes[entrance];
        }
        aroundCorners = new DeadEnd[corners.count()];
        Arrays.setAll(aroundCorners, corner -> smallestAround(corners.wall(corner)));
    }

    /** The polygons around a vertex are connected, so the one with the lowest number leads to all the others. */
    private @Nullable DeadEnd smallestAround(int wall) {
        int outermost = mesh.polygon(wall);
        for (int edge = wall; edge != HalfEdgeMesh.NONE; edge = mesh.twin(mesh.previous(edge))) {
            if (numbers[mesh.polygon(edge)] < numbers[outermost]) {
                outermost = mesh.polygon(edge);
            }
            if (!isRemoved(mesh.polygon(edge))) {
                return null;
            }
        }
        return new DeadEnd(entranceOf(outermost));
    }

    /** Repeatedly removes polygons that have one neighbour. Returns their entrance edges, innermost first. */
    private IntList removeLeaves(int[] innerCounts) {
        var entrances = new IntList();
        for (int first = 0; first < innerCounts.length; first++) {
            int entrance = isRemoved(first) ? HalfEdgeMesh.NONE : onlyExit(first);
            while (entrance != HalfEdgeMesh.NONE) {
                int outer = mesh.polygon(mesh.twin(entrance));
                sizes[entrance] = 1 + innerCounts[mesh.polygon(entrance)];
                innerCounts[outer] += sizes[entrance];
                entrances.add(entrance);
                entrance = onlyExit(outer);
            }
        }
        return entrances;
    }

    private boolean isRemoved(int polygon) {
        return entranceOf(polygon) != HalfEdgeMesh.NONE;
    }

    private int entranceOf(int polygon) {
        for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
            if (sizes[edge] > 0) {
                return edge;
            }
        }
        return HalfEdgeMesh.NONE;
    }

    private int onlyExit(int polygon) {
        int exit = HalfEdgeMesh.NONE;
        for (int edge = mesh.firstEdge(polygon); edge < mesh.firstEdge(polygon + 1); edge++) {
            if (mesh.twin(edge) != HalfEdgeMesh.NONE && sizes[mesh.twin(edge)] == 0) {
                if (exit != HalfEdgeMesh.NONE) {
                    return HalfEdgeMesh.NONE;
                }
                exit = edge;
            }
        }
        return exit;
    }

    /** Whether entering a polygon through this edge leads into a dead end that does not contain the location. */
    public boolean leadsAwayFrom(MeshLocation location, int entry) {
        return sizes[entry] > 0 && !isInRange(location, numbers[mesh.polygon(entry)], sizes[entry]);
    }

    /** The smallest dead end that a path must enter to reach the corner from outside, or null if there is none. */
    public @Nullable DeadEnd around(int corner) {
        return aroundCorners[corner];
    }

    private boolean isInRange(MeshLocation location, int first, int size) {
        for (int i = 0; i < location.polygonCount(); i++) {
            int number = numbers[location.polygon(i)];
            if (number >= first && number < first + size) {
                return true;
            }
        }
        return false;
    }
}
