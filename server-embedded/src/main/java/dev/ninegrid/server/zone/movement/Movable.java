package dev.ninegrid.server.zone.movement;

import dev.ninegrid.world.Unit;

/** What path searches need to know about a unit. */
public interface Movable {
    Unit unit();

    /** The current agent. A player gets a new one when their connection drops or is replaced. */
    MovementAgent movement();

    boolean isPlayer();

    /** Whether the unit has left the zone. */
    boolean isGone();
}
