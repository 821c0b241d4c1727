package dev.ninegrid.client;

import java.util.OptionalInt;

/**
 * What the game has opened for the player, such as a {@link DialogPrompt}. A player has at most one at a time.
 *
 * <p>Each request takes the interaction that it is meant for, and is refused if another has replaced it meanwhile.
 */
public interface Interaction {
    /** Differs each time that something opens, and stays the same across a reconnect. */
    long serial();

    /** The id of the unit that it is about, if there is one in view. */
    OptionalInt unit();

    /** Whether the player cannot {@linkplain GameClient#dismiss dismiss} it. */
    default boolean isRequired() {
        return false;
    }
}
