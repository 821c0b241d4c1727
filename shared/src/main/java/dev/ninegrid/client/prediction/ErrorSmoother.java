package dev.ninegrid.client.prediction;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;

/** Where the predicted unit is drawn: on its way from one point to another, plus an error that fades. */
record ErrorSmoother(Position from, long fromNanos, Position to, long toNanos, double errorX, double errorY) {
    /** An error shrinks to a third in this time. */
    private static final double FADE_NANOS = (double) Duration.ofMillis(100).toNanos();

    /** Gliding farther would look stranger than a jump. */
    private static final int LARGEST_ERROR = 12 * Position.PER_TILE;

    static ErrorSmoother restingAt(Position position, long nowNanos) {
        return new ErrorSmoother(position, nowNanos, position, nowNanos, 0, 0);
    }

    Position at(long nanos) {
        Position base = base(nanos);
        double left = errorLeft(nanos);
        return new Position(base.x() + (int) Math.round(errorX * left), base.y() + (int) Math.round(errorY * left));
    }

    /** A fading error may reach across a corner. The unit is then drawn where the wall would have led it. */
    Position at(long nanos, NavMesh mesh) {
        Position base = base(nanos);
        Position blended = at(nanos);
        if (blended.equals(base) || mesh.contains(blended)) {
            return blended;
        }
        List<Position> way = mesh.slide(base, Facing.heading(base, blended), base.distanceTo(blended));
        return way.isEmpty() ? base : way.get(way.size() - 1);
    }

    /** Carries on from where it is drawn now. */
    ErrorSmoother toward(long nowNanos, Position target, long dueNanos) {
        double left = errorLeft(nowNanos);
        return new ErrorSmoother(base(nowNanos), nowNanos, target, dueNanos, errorX * left, errorY * left);
    }

    /** Moves the whole way to end elsewhere, and takes up the difference as error, so that nothing jumps. */
    ErrorSmoother corrected(long nowNanos, Position target) {
        int dx = target.x() - to.x();
        int dy = target.y() - to.y();
        Position base = base(nowNanos);
        double left = errorLeft(nowNanos);
        double blended = to.distanceTo(target) > LARGEST_ERROR ? 0 : 1;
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
