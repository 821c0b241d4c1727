package dev.ninegrid.server.game.rules;

/** Unwinds a handler that has held its zone up for too long. It is an error, so that a game's {@code catch} passes it on. */
final class HandlerCancelledError extends Error {
    private static final long serialVersionUID = 1;

    HandlerCancelledError() {
        super(
                "The handler was cancelled, since it held its zone up. Look for an endless loop, or move slow work to zone.async.");
    }
}
