package dev.ninegrid.server.game.rules;

import org.jspecify.annotations.Nullable;

/** Why something in a zone changed. It refers to no entity and to none of the game's classes, so it may be kept. */
public sealed interface Cause {
    /** The player who acted, or the unit that the event was about. */
    @Nullable
    Subject subject();

    record Subject(int id, String name, boolean isPlayer) {}

    /**
     * One of the game's handlers.
     *
     * @param origin what began the chain of events that led to this call; null if nothing came before it
     */
    record ByHandler(
            HandlerId handler,
            @Nullable Subject subject,
            @Nullable Cause origin) implements Cause {}

    record ByEngine(EngineCause reason, @Nullable Subject subject) implements Cause {}
}
