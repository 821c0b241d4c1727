package dev.ninegrid.client.prediction;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;

/**
 * Computes where the predicted unit is drawn: an interpolation between two points, plus a correction offset that
 * decays.
 */
record ErrorSmoother(Position from, long fromNanos, Position to, long toNanos, double errorX, double errorY) {
    /** The offset decays to about a third in this time. */
    private static final double FADE_NANOS = (double) Duration.ofMillis(100).toNanos();

    /** A larger correction is shown as a jump, which looks better than a long slide. */
    private static final int MAX_ERROR = 12 * Position.PER_TILE;

    static ErrorSmoother restingAt(Position position, long nowNanos) {
        return new ErrorSmoother(position, nowNanos, position, nowNanos, 0, 0);
    }

    Position at(long nanos) {
        Position base = base(nanos);
        double left = errorLeft(nanos);
        return new Position(base.x() + (int) Math.round(errorX * left), base.y() + (int) Math.round(errorY * left));
    }

    /** The position to draw. If the offset would put it inside a wall, it slides along that wall instead. */
    Position at(long nanos, NavMesh mesh) {
        Position base = base(nanos);
        Position blended = at(nanos);
        if (blended.equals(base) || mesh.contains(blended)) {
            return blended;
        }
        List<Position> path = mesh.slide(base, Facing.heading(base, blended), base.distanceTo(blended));
        return path.isEmpty() ? base : path.get(path.size() - 1);
    }

    /** Continues from the current drawn position toward a new target. */
    ErrorSmoother toward(long nowNanos, Position target, long dueNanos) {
        double left = errorLeft(nowNanos);
        return new ErrorSmoother(base(nowNanos), nowNanos, target, dueNanos, errorX * left, errorY * left);
    }

    /**
     * Shifts the interpolation to end at a corrected target, and adds the difference to the offset so that the unit
     * does not jump.
     */
    ErrorSmoother corrected(long nowNanos, Position target) {
        int dx = target.x() - to.x();
        int dy = target.y() - to.y();
        Position base = base(nowNanos);
        double left = errorLeft(nowNanos);
        double blended = to.distanceTo(target) > MAX_ERROR ? 0 : 1;
        return new ErrorSmoother(
                new Position(base.x() + dx, base.y() + dy),
                nowNanos,
                target,
                toNanos,
                (errorX * left - dx) * blended,
                (errorY * left - dy) * blended);
    }

    private Position base(long nanos) {
        return nanos >= toNanos
                ? to
                : from.toward(to, (double) Math.max(0, nanos - fromNanos) / Math.max(1, toNanos - fromNanos));
    }

    private double errorLeft(long nanos) {
        return Math.exp(-Math.max(0, nanos - fromNanos) / FADE_NANOS);
    }
}
