package dev.ninegrid.api;

/** A player's use of an action. Throw a {@link Refusal} to turn it down, and then no cooldown starts. */
public interface Action {
    Player player();

    /**
     * The unit that it is aimed at.
     *
     * @throws IllegalStateException unless the action's target is {@code unit}
     */
    Unit target();

    /** Where it is aimed: at a point, at the target, or else at the player's own position. */
    Point point();
}
