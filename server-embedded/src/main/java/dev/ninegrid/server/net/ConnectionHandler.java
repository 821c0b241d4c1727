package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;

/** Handles the messages of one connection for a {@link NetworkService}. Called on the connection's event loop. */
public interface ConnectionHandler {
    void receive(Wire.ClientMessage message) throws DisconnectException;

    /** Whether the service limits the rate of this kind of message itself, which exempts it from the common limit. */
    default boolean limitsRateOf(Wire.ClientMessage message) {
        return false;
    }

    /**
     * Called once, when the connection has ended.
     *
     * @param linkLost true if neither side meant to end it
     */
    default void ended(boolean linkLost) {}
}
