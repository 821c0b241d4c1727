package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.PlaneMath;

/**
 * The direction of a line that grazes a corner, as one number. Such lines leave in two opposite fans: the low one from
 * the wall ahead, with bearings from 0 to 2, and the high one up to the wall behind, from 4 to 6. A path that comes in
 * through one fan bends round the wall only if it leaves by the other, between straight on and the wall.
 */
public final class CornerBearing {
    public static final float LOWEST = -1;
    public static final float HIGHEST = 7;

    private static final float HALF_TURN = 4;

    /** Lets a path bend a little the wrong way, so that no way is lost where rounding picks among near ties. */
    private static final float LENIENCE = 0.01f;

    private CornerBearing() {}

    /** Grows with the angle, at between half its rate and the same, and needs no trigonometry. */
    public static float of(WallCorners corners, int corner, int dx, int dy) {
        double across = (double) PlaneMath.cross(corners.aheadX[corner], corners.aheadY[corner], dx, dy);
        double along = (double) PlaneMath.dot(corners.aheadX[corner], corners.aheadY[corner], dx, dy);
        double cosine = along / (Math.abs(along) + Math.abs(across));
        return (float) (across > 0 || (across == 0 && along > 0) ? 1 - cosine : HALF_TURN + 1 + cosine);
    }

    /** Whether a path that came from this bearing goes on at those up to {@link #limit}, or else from it up. */
    public static boolean leavesLow(float from) {
        return from >= HALF_TURN;
    }

    public static float limit(float from) {
        return leavesLow(from) ? from - HALF_TURN + LENIENCE : from + HALF_TURN - LENIENCE;
    }

    /** Sorts by bearing, and carries an index in its low half. */
    public static long sortKey(float bearing, int index) {
        return (long) Float.floatToRawIntBits(bearing - LOWEST) << 32 | index;
    }
}
