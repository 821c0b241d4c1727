package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;

/** A service's side of one connection. */
public interface Conversation {
    void receive(Wire.ClientMessage message) throws Dismissal;

    /** Whether the service itself bounds how often such a message can come, in place of the common rate limit. */
    default boolean paces(Wire.ClientMessage message) {
        return false;
    }

    /** A link counts as lost if neither end meant the connection to end. */
    default void ended(boolean linkLost) {}
}
