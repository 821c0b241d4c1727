package dev.ninegrid.move;

import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.util.List;

/**
 * The part of a unit's movement state that its viewers do not receive. Together with the unit, it is all that
 * prediction needs.
 *
 * @param route the waypoints that have not been sent in a command yet
 * @param heading the steering direction, which applies only while the lease is above zero
 * @param lease for how many more frames the unit is steered
 * @param pace the distance that it walks in each frame
 * @param frozen whether nothing moves it, not even a knockback
 * @param paused whether it waits for other units, and so neither starts nor extends its walk
 */
public record MovementState(
        List<Position> route,
        int heading,
        int lease,
        boolean wantsToRun,
        boolean running,
        int stamina,
        int pace,
        boolean frozen,
        boolean paused) {
    public static final int FULL_STAMINA = 500;
    public static final int STAMINA_TO_START = FULL_STAMINA / 5;

    public MovementState {
        route = List.copyOf(route);
    }

    public static MovementState idle(int stamina) {
        return new MovementState(List.of(), 0, 0, false, false, stamina, Motion.WALKING_SPEED, false, false);
    }
}
