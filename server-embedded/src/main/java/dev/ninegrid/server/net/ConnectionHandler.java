package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;

/** A service's side of one connection. */
public interface ConnectionHandler {
    void receive(Wire.ClientMessage message) throws DisconnectException;

    /** Whether the service itself bounds how often such a message can come, in place of the common rate limit. */
    default boolean limitsRateOf(Wire.ClientMessage message) {
        return false;
    }

    /** A link counts as lost if neither end meant the connection to end. */
    default void ended(boolean linkLost) {}
}
