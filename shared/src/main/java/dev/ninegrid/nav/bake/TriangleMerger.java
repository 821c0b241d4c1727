package dev.ninegrid.nav.bake;

import dev.ninegrid.nav.geometry.IntList;
import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import java.util.Arrays;

/** Merges a triangulation's walkable triangles into strictly convex polygons, removing the longest edges first. */
final class TriangleMerger {
    private final Triangulation triangles;
    private final boolean[] open;
    private final int[] next;
    private final int[] previous;
    private final boolean[] removed;

    private TriangleMerger(Triangulation triangles) {
        this.triangles = triangles;
        open = triangles.open();
        next = new int[triangles.edgeCount()];
        previous = new int[next.length];
        removed = new boolean[next.length];
        for (int edge = 0; edge < next.length; edge++) {
            next[edge] = Triangulation.next(edge);
            previous[edge] = Triangulation.previous(edge);
        }
    }

    static HalfEdgeMesh merge(Triangulation triangles) {
        var merger = new TriangleMerger(triangles);
        long[] shortestFirst = merger.innerEdges();
        for (int i = shortestFirst.length - 1; i >= 0; i--) {
            merger.removeIfConvex((int) shortestFirst[i]);
        }
        return merger.toMesh();
    }

    private long[] innerEdges() {
        var keys = new LongList();
        for (int edge = 0; edge < next.length; edge++) {
            int twin = triangles.twin(edge);
            if (twin > edge && open[edge / 3] && open[twin / 3]) {
                keys.add((long) PlaneMath.distance(triangles.origin(edge), triangles.origin(twin)) << 32 | edge);
            }
        }
        return keys.sorted();
    }

    private void removeIfConvex(int edge) {
        int twin = triangles.twin(edge);
        if (turnsLeft(previous[edge], next[twin]) && turnsLeft(previous[twin], next[edge])) {
            join(previous[edge], next[twin]);
            join(previous[twin], next[edge]);
            removed[edge] = true;
            removed[twin] = true;
        }
    }

    private boolean turnsLeft(int in, int out) {
        return PlaneMath.turn(triangles.origin(in), triangles.origin(out), triangles.origin(next[out])) > 0;
    }

    private void join(int in, int out) {
        next[in] = out;
        previous[out] = in;
    }

    /** Numbers polygons region by region, and neighbours close together, which suits the processor's cache. */
    private HalfEdgeMesh toMesh() {
        int[] renumbered = new int[next.length];
        Arrays.fill(renumbered, -1);
        var order = new IntList();
        var firstEdges = new IntList();
        var regions = new IntList();
        var pending = new IntList();
        int region = 0;
        for (int seed = 0; seed < next.length; seed++) {
            if (!open[seed / 3] || removed[seed] || renumbered[seed] >= 0) {
                continue;
            }
            pending.add(seed);
            while (pending.size() > 0) {
                int first = pending.removeLast();
                if (renumbered[first] < 0) {
                    firstEdges.add(order.size());
                    regions.add(region);
                }
                for (int edge = first; renumbered[edge] < 0; edge = next[edge]) {
                    renumbered[edge] = order.size();
                    order.add(edge);
                    if (open[triangles.twin(edge) / 3]) {
                        pending.add(triangles.twin(edge));
                    }
                }
            }
            region++;
        }
        firstEdges.add(order.size());
        long[] origins = new long[order.size()];
        int[] twins = new int[order.size()];
        for (int edge = 0; edge < order.size(); edge++) {
            origins[edge] = triangles.origin(order.get(edge));
            twins[edge] = renumbered[triangles.twin(order.get(edge))];
        }
        return new HalfEdgeMesh(firstEdges.toArray(), regions.toArray(), origins, twins);
    }
}
