package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** The state of one unit in one frame, as state sync sends it. */
@Internal
public record Pose(int unitId, Position position, int facing, boolean moving) {
    public static Pose of(Unit unit) {
        return new Pose(unit.id(), unit.position(), unit.facing(), unit.isMoving());
    }
}
