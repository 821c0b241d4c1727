package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Position;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts a follower's walks that bring it no nearer its target, so that one that is shut out comes to rest. */
final class FailedWalkCounter {
    private static final int MAX = 3;
    private static final int MIN_GAIN = Position.PER_TILE;

    /** A resting follower that has been moved this far may have a way again. */
    private static final int MAX_DISPLACEMENT = 2 * Position.PER_TILE;

    /**
     * What may be keeping a follower out. It leaves out where followers stand, or their attempts would set each other
     * off for ever.
     *
     * @param standing the places of the bodies that stand near, and of the targets of those that follow
     */
    record Obstruction(Position around, NavMesh mesh, int packSize, Set<Position> standing) {}

    private int count;
    private int leastDistance = Integer.MAX_VALUE;
    private @Nullable Obstruction obstruction;

    void reset() {
        count = 0;
        leastDistance = Integer.MAX_VALUE;
        obstruction = null;
    }

    /** Counts a walk that starts at this distance from the target. */
    void add(int distance) {
        if (distance < leastDistance - MIN_GAIN) {
            leastDistance = distance;
            count = 0;
        }
        count++;
    }

    boolean areUsedUp() {
        return count >= MAX;
    }

    /** What it found when it came to rest. Null until then. */
    @Nullable
    Obstruction obstruction() {
        return obstruction;
    }

    void restAt(Obstruction found) {
        obstruction = found;
    }

    boolean isDisplaced(Position position) {
        return obstruction != null && position.distanceTo(obstruction.around()) > MAX_DISPLACEMENT;
    }
}
