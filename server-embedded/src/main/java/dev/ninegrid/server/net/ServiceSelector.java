package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;

/** Chooses who serves a connection, from its Hello. It is called on the control thread. */
@FunctionalInterface
public interface ServiceSelector {
    NetworkService select(PeerConnection peer, Wire.Hello hello) throws DisconnectException;
}
