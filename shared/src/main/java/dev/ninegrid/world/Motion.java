package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A walk along waypoints. Distances are in thousandths of a tile.
 *
 * @param from where the current leg began
 * @param waypoints the end of the current leg, then those of the legs to come
 * @param speed the distance covered in each frame
 * @param travelled the distance already covered on the current leg
 * @param pushed whether it is a knockback, during which the unit keeps its facing and cannot be steered
 */
@Internal
public record Motion(Position from, List<Position> waypoints, int speed, int travelled, boolean pushed) {
    /** Five tiles a second. */
    public static final int WALKING_SPEED = 5 * Position.PER_TILE / FrameRate.PER_SECOND;

    public static final int RUNNING_SPEED = 8 * Position.PER_TILE / FrameRate.PER_SECOND;
    /** The highest walking speed. Running is faster in proportion. */
    public static final int MAX_SPEED = 30 * Position.PER_TILE / FrameRate.PER_SECOND;

    public static final int PUSHED_SPEED = 15 * Position.PER_TILE / FrameRate.PER_SECOND;

    public Motion {
        waypoints = List.copyOf(waypoints);
        if (waypoints.isEmpty() || speed <= 0 || travelled < 0) {
            throw new IllegalArgumentException(
                    "A motion needs a waypoint, a positive speed and no negative distance, not %s, %d and %d."
                            .formatted(waypoints, speed, travelled));
        }
    }

    /** An ordinary walk, as opposed to a knockback. */
    public Motion(Position from, List<Position> waypoints, int speed, int travelled) {
        this(from, waypoints, speed, travelled, false);
    }

    public Position next() {
        return waypoints.get(0);
    }

    public Position last() {
        return waypoints.get(waypoints.size() - 1);
    }

    /** The distance to the last waypoint. */
    public long remaining() {
        long distance = -travelled;
        Position start = from;
        for (Position end : waypoints) {
            distance += start.distanceTo(end);
            start = end;
        }
        return distance;
    }

    /** Measured from the leg's start each time, so rounding never accumulates. */
    public Position position() {
        Position to = next();
        int length = from.distanceTo(to);
        if (travelled >= length) {
            return to;
        }
        return new Position(
                interpolate(from.x(), to.x(), travelled, length), interpolate(from.y(), to.y(), travelled, length));
    }

    /** One coordinate of the point that lies a distance along a leg. */
    public static int interpolate(int from, int to, int travelled, int length) {
        return from + (int) (((long) to - from) * travelled / length);
    }

    /**
     * Returns this motion one frame later, or null once it has ended. Distance left over at a waypoint is carried into
     * the next leg.
     */
    @Nullable
    Motion advance() {
        Position start = from;
        long distance = (long) travelled + speed;
        for (int leg = 0; leg < waypoints.size(); leg++) {
            Position end = waypoints.get(leg);
            int length = start.distanceTo(end);
            if (distance < length) {
                List<Position> ahead = leg == 0 ? waypoints : waypoints.subList(leg, waypoints.size());
                return new Motion(start, ahead, speed, (int) distance, pushed);
            }
            distance -= length;
            start = end;
        }
        return null;
    }

    /** Where one more frame takes the unit. */
    public Position nextPosition() {
        Motion ahead = advance();
        return ahead == null ? last() : ahead.position();
    }

    Motion followedBy(List<Position> more) {
        var all = new ArrayList<>(waypoints);
        all.addAll(more);
        return new Motion(from, all, speed, travelled, pushed);
    }

    Motion atSpeed(int newSpeed) {
        return new Motion(from, waypoints, newSpeed, travelled, pushed);
    }
}
