package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.IntList;

/**
 * The parts of a mesh that have one way in and no loop: alcoves, dead ends, the steps of a jagged wall. A shortest path
 * enters one only if it ends there.
 */
public final class DeadEnds {
    /** By half-edge: how many polygons its own polygon's pocket has, if this is the way in; otherwise 0. */
    private final int[] sizes;

    /** By polygon: numbers that give each pocket a range, starting with the polygon at its mouth. */
    private final int[] numbers;

    private final HalfEdgeMesh mesh;

    public DeadEnds(HalfEdgeMesh mesh) {
        this.mesh = mesh;
        sizes = new int[mesh.edgeCount()];
        numbers = new int[mesh.polygonCount()];
        int[] behind = new int[mesh.polygonCount()];
        IntList mouths = removeLeaves(behind);
        int[] nextFree = new int[mesh.polygonCount()];
        int total = 0;
        for (int p = 0; p < numbers.length; p++) {
            numbers[p] = total;
            nextFree[p] = total + 1;
            total += isRemoved(p) ? 0 : 1 + behind[p];
        }
        while (mouths.size() > 0) {
            int mouth = mouths.removeLast();
            int inner = mesh.polygon[mouth];
            int outer = mesh.polygon[mesh.twin[mouth]];
            numbers[inner] = nextFree[outer];
            nextFree[inner] = numbers[inner] + 1;
            nextFree[outer] += sizes[mouth];
        }
    }

    /** Takes away polygons with one neighbour until there are none. Returns their mouths, innermost first. */
    private IntList removeLeaves(int[] behind) {
        var mouths = new IntList();
        for (int first = 0; first < behind.length; first++) {
            int mouth = isRemoved(first) ? HalfEdgeMesh.NONE : onlyExit(first);
            while (mouth != HalfEdgeMesh.NONE) {
                int outer = mesh.polygon[mesh.twin[mouth]];
                sizes[mouth] = 1 + behind[mesh.polygon[mouth]];
                behind[outer] += sizes[mouth];
                mouths.add(mouth);
                mouth = onlyExit(outer);
            }
        }
        return mouths;
    }

    private boolean isRemoved(int polygon) {
        for (int edge = mesh.firstEdge[polygon]; edge < mesh.firstEdge[polygon + 1]; edge++) {
            if (sizes[edge] > 0) {
                return true;
            }
        }
        return false;
    }

    private int onlyExit(int polygon) {
        int way = HalfEdgeMesh.NONE;
        for (int edge = mesh.firstEdge[polygon]; edge < mesh.firstEdge[polygon + 1]; edge++) {
            if (mesh.twin[edge] != HalfEdgeMesh.NONE && sizes[mesh.twin[edge]] == 0) {
                if (way != HalfEdgeMesh.NONE) {
                    return HalfEdgeMesh.NONE;
                }
                way = edge;
            }
        }
        return way;
    }

    /** Whether entering a polygon by this edge leads into a pocket that does not hold the place. */
    public boolean leadsAwayFrom(MeshLocation location, int entry) {
        int size = sizes[entry];
        if (size == 0) {
            return false;
        }
        int first = numbers[mesh.polygon[entry]];
        for (int i = 0; i < location.polygons.size(); i++) {
            int number = numbers[location.polygons.get(i)];
            if (number >= first && number < first + size) {
                return false;
            }
        }
        return true;
    }
}
