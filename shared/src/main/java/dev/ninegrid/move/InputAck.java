package dev.ninegrid.move;

/**
 * How far a player's inputs have been dealt with.
 *
 * @param sequence no input up to this one is still waiting
 * @param partial whether the last walk's goal was out of reach, so that it ends at the nearest point
 * @param refused whether the last walk was refused, because the unit was frozen, or a knockback had hold of it
 */
public record InputAck(int sequence, boolean partial, boolean refused) {
    public static final InputAck NONE = new InputAck(0, false, false);
}
