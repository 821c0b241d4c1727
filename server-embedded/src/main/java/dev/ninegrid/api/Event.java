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

    /** The zone is new and empty. It comes once, and not again after a reload. */
    record ZoneStarted(Zone zone) implements Event {}

    /** The rules, the data or a map have been swapped, and these handlers are the new ones. */
    record Reloaded(Zone zone) implements Event {}

    /** A player has come, from another map or else by logging in. Reconnecting is not joining. */
    record PlayerJoined(Player player, Optional<String> fromMap) implements OfUnit {
        @Override
        public Unit unit() {
            return player;
        }
    }

    /** A player is going, to another map or else out of the game. What the handler changes is still kept. */
    record PlayerLeft(Player player, Optional<String> toMap) implements OfUnit {
        @Override
        public Unit unit() {
            return player;
        }
    }

    /** A unit other than a player has been made. */
    record UnitSpawned(Unit unit) implements OfUnit {}

    /** A unit or a player has come to the end of a walk to a point. */
    record UnitArrived(Unit unit) implements OfUnit {}

    /** A unit other than a player has been removed. */
    record UnitRemoved(Unit unit) implements OfUnit {}

    /** A unit or a player has come into an area, or appeared in it. */
    record AreaEntered(Unit unit, Area area) implements OfUnit {}

    /** A frame has been played. */
    record Frame(Zone zone) implements Event {}

    /** A timer has run out: a unit's, or else the zone's own. */
    record Timer(Zone zone, String name, Optional<Unit> unit) implements Event {}
}
