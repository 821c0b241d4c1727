package dev.ninegrid.server.zone.crowd;

import java.util.Arrays;
import java.util.List;

/** Finds the bodies near a point. It is a grid that wraps round, so its size does not depend on the map's. */
final class BodyGrid {
    /** Cells are about two tiles wide. */
    private static final int CELL_BITS = 11;

    private static final int NONE = -1;

    private int sideBits;
    private int[] firstInCell = {};
    private int[] nextInCell = {};
    private Body[] bodies = {};
    private int[] xs = {};
    private int[] ys = {};
    private int[] radii = {};
    private int count;
    private int largestRadius;

    /** Empties the grid, and makes room for that many bodies. */
    void reset(int capacity) {
        if (capacity > bodies.length) {
            int room = 2 * capacity;
            sideBits = Math.max(4, (Integer.SIZE - Integer.numberOfLeadingZeros(room)) / 2 + 1);
            firstInCell = new int[1 << (2 * sideBits)];
            nextInCell = new int[room];
            bodies = new Body[room];
            xs = new int[room];
            ys = new int[room];
            radii = new int[room];
        }
        Arrays.fill(firstInCell, NONE);
        Arrays.fill(bodies, 0, count, null);
        count = 0;
        largestRadius = 0;
    }

    void add(Body body) {
        int cell = cellAt(body.x() >> CELL_BITS, body.y() >> CELL_BITS);
        bodies[count] = body;
        xs[count] = body.x();
        ys[count] = body.y();
        radii[count] = body.radius();
        nextInCell[count] = firstInCell[cell];
        firstInCell[cell] = count++;
        largestRadius = Math.max(largestRadius, body.radius());
    }

    /** Replaces the list's contents with the bodies that reach to within a distance of a point. */
    void findNear(int x, int y, int distance, List<Body> found) {
        found.clear();
        int range = distance + largestRadius;
        int west = (x - range) >> CELL_BITS;
        int north = (y - range) >> CELL_BITS;
        int east = Math.min((x + range) >> CELL_BITS, west + (1 << sideBits) - 1);
        int south = Math.min((y + range) >> CELL_BITS, north + (1 << sideBits) - 1);
        for (int row = north; row <= south; row++) {
            for (int column = west; column <= east; column++) {
                for (int i = firstInCell[cellAt(column, row)]; i != NONE; i = nextInCell[i]) {
                    long dx = (long) xs[i] - x;
                    long dy = (long) ys[i] - y;
                    long reach = (long) distance + radii[i];
                    if (dx * dx + dy * dy < reach * reach) {
                        found.add(bodies[i]);
                    }
                }
            }
        }
    }

    private int cellAt(int column, int row) {
        int mask = (1 << sideBits) - 1;
        return ((row & mask) << sideBits) | (column & mask);
    }
}
