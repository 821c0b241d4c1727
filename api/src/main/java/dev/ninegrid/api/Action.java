package dev.ninegrid.api;

import java.util.Optional;

/**
 * A player's use of one of the {@code actions} in {@code game.json}, as passed to its {@linkplain Rules#action
 * handler}.
 *
 * <p>The handler can reject it by throwing a {@link Refusal}. The action's cooldown then does not start.
 */
public interface Action {
    /** The player who is taking the action. */
    Player player();

    /**
     * The unit that the action is aimed at.
     *
     * @throws IllegalStateException unless the action has {@code "target": "unit"} in {@code game.json}
     */
    Unit target();

    /**
     * Where the action is aimed: the chosen point, the target unit's position or, for an action with no target, the
     * player's own position.
     */
    Point point();

    /**
     * The item that the player used to take this action, or empty if they took it directly. The player has at least
     * one, and its {@code use} in {@code game.json} is this action. It is not taken from them.
     */
    Optional<String> item();
}
