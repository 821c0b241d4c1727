package dev.ninegrid.nav.geometry;

import org.locationtech.jts.shape.fractal.HilbertCode;

/** Orders points so that those which follow each other lie close together. */
public final class HilbertOrder {
    public static final int BITS = 30;

    private HilbertOrder() {}

    /** Returns each point's index on a Hilbert curve through the points' bounding box. */
    public static int[] indexes(long[] points) {
        int west = Integer.MAX_VALUE;
        int north = Integer.MAX_VALUE;
        for (long point : points) {
            west = Math.min(west, PlaneMath.x(point));
            north = Math.min(north, PlaneMath.y(point));
        }
        int span = 0;
        for (long point : points) {
            span |= (PlaneMath.x(point) - west) | (PlaneMath.y(point) - north);
        }
        int shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(span) - BITS / 2);
        int[] curveIndexes = new int[points.length];
        for (int i = 0; i < points.length; i++) {
            curveIndexes[i] = HilbertCode.encode(
                    BITS / 2, (PlaneMath.x(points[i]) - west) >> shift, (PlaneMath.y(points[i]) - north) >> shift);
        }
        return curveIndexes;
    }
}
