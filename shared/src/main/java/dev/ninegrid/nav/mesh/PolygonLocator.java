package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.LongList;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.Bounds;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Finds the polygons at a point, using a uniform grid that lists the polygons that touch each of its cells. */
public final class PolygonLocator {
    private final HalfEdgeMesh mesh;
    private final int minX;
    private final int minY;
    private final int shift;
    private final int columns;
    private final int rows;
    private final int[] firstInCell;
    private final int[] polygons;

    /** Points where two walls touch. No unit may stand there, or it could pass between the walls in two walks. */
    private final long[] pinches;

    PolygonLocator(HalfEdgeMesh mesh) {
        this.mesh = mesh;
        Bounds bounds = mesh.bounds();
        minX = bounds.minX();
        minY = bounds.minY();
        int width = bounds.width();
        int height = bounds.height();
        int bits = 0;
        while (((width >> bits) + 1L) * ((height >> bits) + 1L) > 4L * mesh.polygonCount() + 1) {
            bits++;
        }
        shift = bits;
        columns = (width >> shift) + 1;
        rows = (height >> shift) + 1;

        var touches = new LongList();
        for (int p = 0; p < mesh.polygonCount(); p++) {
            addTouches(p, touches);
        }
        firstInCell = new int[columns * rows + 1];
        for (int i = 0; i < touches.size(); i++) {
            firstInCell[(int) (touches.get(i) >> 32)]++;
        }
        for (int cell = 1; cell < firstInCell.length; cell++) {
            firstInCell[cell] += firstInCell[cell - 1];
        }
        polygons = new int[touches.size()];
        for (int i = 0; i < touches.size(); i++) {
            polygons[--firstInCell[(int) (touches.get(i) >> 32)]] = (int) touches.get(i);
        }
        pinches = pinches(mesh);
    }

    /** Lists the polygon row by row, so that a long slanted polygon does not fill its whole bounding box. */
    private void addTouches(int p, LongList touches) {
        int top = Integer.MAX_VALUE;
        int bottom = 0;
        for (int edge = mesh.firstEdge(p); edge < mesh.firstEdge(p + 1); edge++) {
            top = Math.min(top, row(mesh.y(edge)));
            bottom = Math.max(bottom, row(mesh.y(edge)));
        }
        for (int row = top; row <= bottom; row++) {
            int north = minY + (row << shift);
            int south = north + (1 << shift);
            double west = Double.MAX_VALUE;
            double east = -Double.MAX_VALUE;
            for (int edge = mesh.firstEdge(p); edge < mesh.firstEdge(p + 1); edge++) {
                int to = mesh.next(edge);
                int low = Math.max(north, Math.min(mesh.y(edge), mesh.y(to)));
                int high = Math.min(south, Math.max(mesh.y(edge), mesh.y(to)));
                if (low <= high && mesh.y(edge) != mesh.y(to)) {
                    double slope = (double) (mesh.x(to) - mesh.x(edge)) / (mesh.y(to) - mesh.y(edge));
                    double atLow = mesh.x(edge) + slope * (low - mesh.y(edge));
                    double atHigh = mesh.x(edge) + slope * (high - mesh.y(edge));
                    west = Math.min(west, Math.min(atLow, atHigh));
                    east = Math.max(east, Math.max(atLow, atHigh));
                }
            }
            for (int column = column((int) Math.floor(west)); column <= column((int) Math.ceil(east)); column++) {
                touches.add((long) (row * columns + column) << 32 | p);
            }
        }
    }

    private static long[] pinches(HalfEdgeMesh mesh) {
        var starts = new LongList();
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin(edge) == HalfEdgeMesh.NONE) {
                starts.add(mesh.start(edge));
            }
        }
        long[] sorted = starts.sorted();
        var repeated = new LongList();
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - 1]) {
                repeated.add(sorted[i]);
            }
        }
        return repeated.toArray();
    }

    /** A polygon that holds the point, its outline included, or NONE. */
    public int polygonAt(long point) {
        int x = PlaneMath.x(point);
        int y = PlaneMath.y(point);
        int cell = row(y) * columns + column(x);
        for (int i = firstInCell[cell]; i < firstInCell[cell + 1]; i++) {
            int side = mesh.side(polygons[i], x, y);
            if (side >= 0) {
                return side == 0 && Arrays.binarySearch(pinches, point) >= 0 ? HalfEdgeMesh.NONE : polygons[i];
            }
        }
        return HalfEdgeMesh.NONE;
    }

    /** The region that holds the point, or NONE. */
    public int regionAt(long point) {
        int polygon = polygonAt(point);
        return polygon == HalfEdgeMesh.NONE ? HalfEdgeMesh.NONE : mesh.region(polygon);
    }

    /** Lists every polygon that holds the point: several where it lies on an edge, and none off the mesh. */
    public void locate(long point, MeshLocation location) {
        location.moveTo(point);
        int cell = row(location.y()) * columns + column(location.x());
        for (int i = firstInCell[cell]; i < firstInCell[cell + 1]; i++) {
            int side = mesh.side(polygons[i], location.x(), location.y());
            if (side > 0) {
                location.addPolygon(polygons[i]);
                return;
            } else if (side == 0 && Arrays.binarySearch(pinches, point) < 0) {
                location.addPolygon(polygons[i]);
            }
        }
    }

    /** Visits once each polygon that may touch the box. */
    public void forEachNear(int west, int north, int east, int south, IntConsumer visitor) {
        var found = new LongList();
        for (int row = row(north); row <= row(south); row++) {
            int end = firstInCell[row * columns + column(east) + 1];
            for (int i = firstInCell[row * columns + column(west)]; i < end; i++) {
                found.add(polygons[i]);
            }
        }
        for (long polygon : found.sortedDistinct()) {
            visitor.accept((int) polygon);
        }
    }

    private int column(int x) {
        return Math.max(0, Math.min(columns - 1, (x - minX) >> shift));
    }

    private int row(int y) {
        return Math.max(0, Math.min(rows - 1, (y - minY) >> shift));
    }
}
