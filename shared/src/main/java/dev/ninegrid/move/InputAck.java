package dev.ninegrid.move;

/**
 * Acknowledges a player's inputs, and reports the outcome of the last walk.
 *
 * @param sequence all inputs up to this sequence number have been handled
 * @param partial whether the last walk's goal was out of reach, so that it ends at the nearest point
 * @param refused whether the last walk was refused, because the unit was frozen or being knocked back
 */
public record InputAck(int sequence, boolean partial, boolean refused) {
    public static final InputAck NONE = new InputAck(0, false, false);
}
