package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.EventLoop;
import java.util.Optional;

/** What a connection's first message may ask for. */
@FunctionalInterface
public interface Service {
    Conversation greet(Peer peer, Wire.Hello hello) throws Dismissal;

    /** The thread to which its connections are moved before it greets them; empty for the gate's. */
    default Optional<EventLoop> home() {
        return Optional.empty();
    }

    default Service at(EventLoop loop) {
        return new Service() {
            @Override
            public Conversation greet(Peer peer, Wire.Hello hello) throws Dismissal {
                return Service.this.greet(peer, hello);
            }

            @Override
            public Optional<EventLoop> home() {
                return Optional.of(loop);
            }
        };
    }
}
