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

    /**
     * The zone has opened, and has no units yet. It comes each time that a zone opens, and not after a reload.
     *
     * <p>If the zone has been saved before, what is saved wins over what this event's handlers do: its saved attributes get their saved values, and its saved units take the place of those that are spawned here, so that none is there twice. Only their unsaved attributes stay as they are set here. Their ids are the saved ones.
     */
    interface ZoneStarted extends Event {
        /** Whether it has been saved before. Its saved attributes can be read already, and {@link ZoneRestored} follows. */
        boolean isRestored();
    }

    /** A zone that has been saved before has its saved units back. They get no {@link UnitSpawned}. */
    interface ZoneRestored extends Event {}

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

    /** What a zone has {@linkplain Zone#send sent} has reached its player. All its handlers are one transaction: if one throws, the message waits, and comes again later. */
    interface Message extends OfPlayer {
        String subject();

        String text();
    }

    /** What this zone has {@linkplain Zone#send sent} has come back, since no account and no guest who is on has that name. It comes once, as a {@link Message} does, so its handlers can give back what it carried. */
    interface MessageReturned extends Event {
        String recipient();

        String subject();

        String text();
    }

    /** A unit other than a player has been made. It comes even if the unit has been removed again by then. */
    interface UnitSpawned extends OfUnit {}

    /** A unit or a player has come to the end of a walk to a point. */
    interface UnitArrived extends OfUnit {}

    /** A unit other than a player has been removed. */
    interface UnitRemoved extends OfUnit {}

    /**
     * A unit or a player has come into an area, or appeared in it. The whole path of each frame counts, in order, so a fast unit may
     * already be past a thin area. A teleport crosses nothing between its ends.
     */
    interface AreaEntered extends OfUnit {
        Area area();
    }

    /**
     * A unit or a player is out of an area. One follows each {@link AreaEntered}: when the unit moves or is teleported out, when a
     * reload takes the area away from it, and before its {@link PlayerLeft} or {@link UnitRemoved}. In the last case the unit no longer
     * {@linkplain Unit#exists exists}.
     */
    interface AreaLeft extends OfUnit {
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
