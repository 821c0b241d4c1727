package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.EventLoop;
import java.util.Optional;

/** A service on the server's port. A connection selects one in its Hello. */
public interface NetworkService extends ServiceSelector {
    ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException;

    /** The event loop to which connections are moved before {@link #accept}. Empty keeps them where they are. */
    default Optional<EventLoop> eventLoop() {
        return Optional.empty();
    }

    /** Called in place of {@link #accept}, on the event loop, if a connection has ended on its way there. */
    default void endedWhileMoving() {}

    @Override
    default NetworkService select(PeerConnection peer, Wire.Hello hello) {
        return this;
    }

    default NetworkService runningOn(EventLoop loop) {
        return new NetworkService() {
            @Override
            public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException {
                return NetworkService.this.accept(peer, hello);
            }

            @Override
            public Optional<EventLoop> eventLoop() {
                return Optional.of(loop);
            }
        };
    }
}
