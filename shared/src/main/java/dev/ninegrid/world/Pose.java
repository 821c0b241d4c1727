package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** What state sync tells of a unit in one frame. */
@Internal
public record Pose(int unitId, Position position, int facing, boolean moving) {
    public static Pose of(Unit unit) {
        return new Pose(unit.id(), unit.position(), unit.facing(), unit.isMoving());
    }
}
