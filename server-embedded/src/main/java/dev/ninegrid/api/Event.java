package dev.ninegrid.api;

import java.util.Optional;

/** Something that has happened in a zone. One that a handler causes is delivered after that handler returns. */
public interface Event {
    Zone zone();

    /** An event that is about one unit. */
    interface OfUnit extends Event {
        Unit unit();

        @Override
        default Zone zone() {
            return unit().zone();
        }
    }

    /** An event that is about one player. */
    interface OfPlayer extends OfUnit {
        Player player();

        @Override
        default Unit unit() {
            return player();
        }
    }

    /** The zone is new and empty. It comes once, and not again after a reload. */
    interface ZoneStarted extends Event {}

    /** The rules, the data or a map have been swapped, and these handlers are the new ones. */
    interface Reloaded extends Event {}

    /** A player has come, from another map or else by logging in. Reconnecting is not joining. */
    interface PlayerJoined extends OfPlayer {
        Optional<String> fromMap();
    }

    /** A player is going, to another map or else out of the game. What the handler changes is still kept. */
    interface PlayerLeft extends OfPlayer {
        Optional<String> toMap();
    }

    /** What a zone has {@linkplain Zone#send sent} has reached its player. */
    interface Message extends OfPlayer {
        String subject();

        String text();
    }

    /** A unit other than a player has been made. It comes even if the unit has been removed again by then. */
    interface UnitSpawned extends OfUnit {}

    /** A unit or a player has come to the end of a walk to a point. */
    interface UnitArrived extends OfUnit {}

    /** A unit other than a player has been removed. */
    interface UnitRemoved extends OfUnit {}

    /** A unit or a player has come into an area, or appeared in it. */
    interface AreaEntered extends OfUnit {
        Area area();
    }

    /** A frame has been played. */
    interface Frame extends Event {}

    /** A timer has run out: a unit's, or else the zone's own. */
    interface Timer extends Event {
        String name();

        Optional<Unit> unit();
    }
}
