package dev.ninegrid.client;

/**
 * The server has put the player's unit somewhere other than predicted.
 *
 * @param frame the server's frame that showed it
 * @param size how far the predicted position moved, in thousandths of a tile
 */
public record Correction(long frame, int size, Cause cause) {
    public enum Cause {
        /** An input reached the zone, or its path was found, after the frame that it was meant for. */
        LATE_INPUT,

        /** The client had predicted a walk, but the zone refused it. The size is the distance walked so far. */
        REFUSED_INPUT,

        KNOCKBACK,
        /** The game's rules walked, teleported, froze or slowed the unit, or changed an obstacle in its way. */
        RULES,

        /** The server's state replaced the prediction for another reason, such as a new epoch. */
        RESYNC
    }
}
