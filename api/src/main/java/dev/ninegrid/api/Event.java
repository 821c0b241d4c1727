package dev.ninegrid.api;

import java.util.Map;
import java.util.Optional;

/**
 * Something that has happened in a zone. Subscribe to one of the nested interfaces with {@link Rules#on}.
 *
 * <p>An event that a handler causes is delivered after that handler has returned, and not at all if it throws.
 */
public interface Event {
    /** The zone in which it happened. */
    Zone zone();

    /** An event about one unit, which may be a player. */
    interface OfUnit extends Event {
        /** The unit that the event is about. */
        Unit unit();

        @Override
        default Zone zone() {
            return unit().zone();
        }
    }

    /** An event about one player. */
    interface OfPlayer extends OfUnit {
        /** The player that the event is about. */
        Player player();

        @Override
        default Unit unit() {
            return player();
        }
    }

    /**
     * The zone has opened, and has no units yet. This fires each time a zone opens, but not after a reload. It
     * also fires when the workbench restarts the zone, and the zone's players are then already there.
     *
     * <p>If the zone has been saved before, the saved state overrides what this event's handlers do. Saved attributes
     * get their saved values back. Saved units replace the ones that are spawned here, so that none exists twice; they
     * have their saved ids, and keep only the unsaved attributes that are set here.
     */
    interface ZoneStarted extends Event {
        /**
         * Whether the zone has been saved before. If so, its saved attributes can already be read, and
         * {@link ZoneRestored} follows.
         */
        boolean isRestored();
    }

    /** A zone that has been saved before has got its saved units back. No {@link UnitSpawned} fires for them. */
    interface ZoneRestored extends Event {}

    /** The rules, the data or a map have been reloaded. The handlers that receive this are the new ones. */
    interface Reloaded extends Event {}

    /** A player has entered the zone, from another map or by logging in. A reconnect does not fire this. */
    interface PlayerJoined extends OfPlayer {
        /** The map that the player has come from; empty for a login. */
        Optional<String> fromMap();
    }

    /**
     * A player is leaving the zone, for another map or by logging out. Changes that the handler makes to the player are
     * kept.
     */
    interface PlayerLeft extends OfPlayer {
        /** The map that the player is going to; empty for a logout. */
        Optional<String> toMap();
    }

    /**
     * A message from {@link Zone#send} has reached its player.
     *
     * <p>All handlers of a message run as one transaction. If one throws, the message is kept, and delivered again
     * later.
     */
    interface Message extends OfPlayer {
        /** The subject that it was sent with. */
        String subject();

        /** The text that it was sent with. */
        String text();
    }

    /**
     * A message that this zone has {@linkplain Zone#send sent} has come back, because no account and no online guest
     * has the recipient's name. Like a {@link Message}, it takes effect exactly once, so its handlers can refund what
     * it carried.
     */
    interface MessageReturned extends Event {
        /** The name that it was sent to. */
        String recipient();

        /** The subject that it was sent with. */
        String subject();

        /** The text that it was sent with. */
        String text();
    }

    /**
     * A player has bought, sold, deposited, withdrawn or traded items. A trade fires it once for each of the two players.
     *
     * <p>Unlike other events, it runs inside the exchange's own transaction, after the items have moved. If a handler
     * throws a {@link Refusal}, the player is shown the reason, and the exchange is undone with all that its handlers
     * did.
     */
    interface ItemsExchanged extends OfPlayer {
        /** The windows in which a player exchanges items. */
        enum Kind {
            SHOP,
            CONTAINER,
            STORAGE,
            TRADE
        }

        /** Where it happened. */
        Kind kind();

        /** The counts of the items that have left the player's inventory, including any that were paid. */
        Map<String, Integer> gave();

        /** The counts of the items that have entered the player's inventory. */
        Map<String, Integer> got();

        /** The unit at which the shop, container or storage was opened, or the other player of a trade. */
        Unit other();

        /** The shop's name in {@code game.json}; empty unless the kind is {@code SHOP}. */
        Optional<String> shop();
    }

    /** A unit other than a player has been spawned. This fires even if the unit has already been removed again. */
    interface UnitSpawned extends OfUnit {}

    /**
     * A unit or a player has reached the end of a walk to a point, which is the goal or as near as it could get. It also
     * fires for a projectile that has flown its whole range, just before that is removed.
     */
    interface UnitArrived extends OfUnit {}

    /** A {@linkplain Zone#launch projectile} has hit a unit or a wall. It is removed once the handlers have run. */
    interface Hit extends Event {
        /** The projectile, with the attributes that it was given. */
        Unit projectile();

        /** The unit that launched it; empty if that is no longer in the zone. */
        Optional<Unit> shooter();

        /** The unit that was hit, which may be an obstacle; empty for a wall. */
        Optional<Unit> target();

        /** Where the projectile has stopped. */
        Point point();

        /** Lets the projectile fly on from the next frame, and ignore this target. A wall stops it all the same. */
        void passThrough();

        @Override
        default Zone zone() {
            return projectile().zone();
        }
    }

    /** A unit other than a player has been removed. */
    interface UnitRemoved extends OfUnit {}

    /**
     * A unit or a player has moved into an area, or appeared in it.
     *
     * <p>The whole path of each frame is tested, in order, so a fast unit may already be past a thin area. A teleport
     * crosses nothing between its two ends.
     */
    interface AreaEntered extends OfUnit {
        /** The area that was entered. */
        Area area();
    }

    /**
     * A unit or a player has left an area. Exactly one follows each {@link AreaEntered}: when the unit moves or is
     * teleported out, when a reload moves or deletes the area, or just before {@link PlayerLeft} or
     * {@link UnitRemoved}. In the last case the unit no longer {@linkplain Unit#exists exists}.
     */
    interface AreaLeft extends OfUnit {
        /** The area that was left. */
        Area area();
    }

    /** A frame has been run. This fires 25 times a second in every zone, so keep its handlers short. */
    interface Frame extends Event {}

    /** A {@linkplain Holder#startTimer timer} of a unit or of the zone has expired. */
    interface Timer extends Event {
        /** The name that the timer was started with. */
        String name();

        /** The unit whose timer it is; empty for a timer of the zone. */
        Optional<Unit> unit();
    }
}
