package dev.ninegrid.server.game.rules;

import org.jspecify.annotations.Nullable;

/** Receives reports about a game's handlers that fail or take too long. */
@FunctionalInterface
public interface HandlerFaultListener {
    /** The cause is null for a warning, such as of a handler that is only slow. */
    void report(String message, @Nullable Throwable cause);

    /** Called on the zone's thread just before each call of one of the game's handlers, for measuring coverage. */
    default void handlerCalled(HandlerId handler) {}
}
