package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.EventLoop;
import java.util.Optional;

/** What a connection's first message may ask for. */
@FunctionalInterface
public interface NetworkService {
    ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException;

    /** The thread to which its connections are moved before it greets them; empty for the gate's. */
    default Optional<EventLoop> eventLoop() {
        return Optional.empty();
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
