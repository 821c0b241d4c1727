package dev.ninegrid.server.zone.crowd;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Stops each planned step that would take two bodies too near each other.
 *
 * <p>A stop may leave a body in the way of another's step, which is then stopped too. That always ends, and ends safely,
 * since bodies that all stand still get no nearer. Bodies that overlap already may take any step that parts them.
 */
final class ContactResolver {
    /** Centres stay this share of the two radii apart. The slack lets bodies brush past each other without a command. */
    static final double MIN_SEPARATION = 0.91;

    private final BodyGrid grid;
    private final Deque<Body> unchecked = new ArrayDeque<>();
    private final List<Body> near = new ArrayList<>();

    ContactResolver(BodyGrid grid) {
        this.grid = grid;
    }

    void resolve(List<Body> bodies) {
        int longestStep = 0;
        for (Body body : bodies) {
            if (body.isMoving()) {
                unchecked.add(body);
                longestStep = Math.max(longestStep, Math.abs(body.stepX()) + Math.abs(body.stepY()));
            }
        }
        while (!unchecked.isEmpty()) {
            Body body = unchecked.remove();
            grid.findNear(body.x(), body.y(), body.radius() + 2 * longestStep, near);
            for (Body other : near) {
                if (other != body && collide(body, other)) {
                    stopOneOf(body, other);
                }
            }
        }
    }

    /** Tests the whole step and not only its end, so that fast bodies cannot pass through each other. */
    private static boolean collide(Body a, Body b) {
        double dx = b.x() - a.x();
        double dy = b.y() - a.y();
        double closingX = a.stepX() - b.stepX();
        double closingY = a.stepY() - b.stepY();
        double closing = dx * closingX + dy * closingY;
        if (closing <= 0) {
            return false;
        }
        double nearest = Math.min(1, closing / (closingX * closingX + closingY * closingY));
        double gapX = dx - nearest * closingX;
        double gapY = dy - nearest * closingY;
        double limit = MIN_SEPARATION * (a.radius() + b.radius());
        return gapX * gapX + gapY * gapY < limit * limit;
    }

    private void stopOneOf(Body a, Body b) {
        boolean stopsA = approaches(a, b)
                && (!approaches(b, a) || b.rightOfWay().rank() <= a.rightOfWay().rank());
        Body stopped = stopsA ? a : b;
        stopped.stopFor(stopsA ? b : a);
        unchecked.add(stopped);
    }

    private static boolean approaches(Body body, Body other) {
        return (long) body.stepX() * (other.x() - body.x()) + (long) body.stepY() * (other.y() - body.y()) > 0;
    }
}
