package dev.ninegrid.nav.mesh;

import dev.ninegrid.nav.geometry.PlaneMath;

/**
 * Encodes the direction of a line that is tangent to a wall corner as one number, its bearing. Tangent lines leave a
 * corner in two opposite fans. The low fan starts at the wall ahead and has bearings from 0 to 2; the high fan ends at
 * the wall behind and has bearings from 4 to 6. A path that arrives through one fan wraps around the corner only if it
 * leaves through the other, in a direction between straight on and the wall.
 */
public final class CornerBearing {
    public static final float LOWEST = -1;
    public static final float HIGHEST = 7;

    private static final float HALF_TURN = 4;

    /** Lets a path bend slightly in the wrong direction, so that no path is lost where rounding decides a near tie. */
    private static final float TOLERANCE = 0.01f;

    private CornerBearing() {}

    /** A pseudo-angle that needs no trigonometry. It grows with the true angle, at between half and all of its rate. */
    public static float of(WallCorners corners, int corner, int dx, int dy) {
        double across = (double) PlaneMath.cross(corners.aheadX(corner), corners.aheadY(corner), dx, dy);
        double along = (double) PlaneMath.dot(corners.aheadX(corner), corners.aheadY(corner), dx, dy);
        double cosine = along / (Math.abs(along) + Math.abs(across));
        return (float) (across > 0 || (across == 0 && along > 0) ? 1 - cosine : HALF_TURN + 1 + cosine);
    }

    /**
     * Whether a path that arrived from this bearing continues at bearings up to {@link #limit}. Otherwise it continues
     * at bearings from the limit upward.
     */
    public static boolean leavesLow(float from) {
        return from >= HALF_TURN;
    }

    public static float limit(float from) {
        return leavesLow(from) ? from - HALF_TURN + TOLERANCE : from + HALF_TURN - TOLERANCE;
    }

    /** Returns a key that sorts by bearing and carries an index in its low 32 bits. */
    public static long sortKey(float bearing, int index) {
        return (long) Float.floatToRawIntBits(bearing - LOWEST) << 32 | index;
    }
}
