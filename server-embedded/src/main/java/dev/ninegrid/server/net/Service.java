package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;

/** What a connection's first message may ask for. */
@FunctionalInterface
public interface Service {
    Conversation greet(Peer peer, Wire.Hello hello) throws Refusal;
}
