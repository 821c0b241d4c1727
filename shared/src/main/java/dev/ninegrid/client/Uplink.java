package dev.ninegrid.client;

import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What all the connections of one client share.
 *
 * @param server its address, for messages
 */
record Uplink(EventExecutor loop, String server, Dialer dialer, Link link, Traffic in, Traffic out) {
    static Uplink of(EventExecutor loop, String server, Dialer dialer, ClientOptions options) {
        var link = new Link(loop, options.seed());
        link.set(options.network());
        return new Uplink(loop, server, dialer, link, new Traffic(), new Traffic());
    }

    /** For a chat service that is apart from the game server. */
    Uplink toChat(Wire.ChatPass pass) {
        return new Uplink(loop, "the chat service", dialer.toChat(pass), link, in, out);
    }

    long now() {
        return loop.ticker().nanoTime();
    }

    Future<?> after(Duration delay, Runnable task) {
        return loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }
}
