package dev.ninegrid.server.game.rules;

/**
 * Unwinds a handler that has blocked its zone for too long. It is an {@link Error}, so that a game's {@code catch
 * (Exception e)} does not swallow it.
 */
final class HandlerCancelledError extends Error {
    private static final long serialVersionUID = 1;

    HandlerCancelledError() {
        super(
                "The handler was cancelled, since it held its zone up. Look for an endless loop, or move slow work to zone.async.");
    }
}
