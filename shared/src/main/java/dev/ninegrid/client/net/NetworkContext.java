package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What all the connections of one client share: its thread, dialer, network simulator and traffic counters.
 *
 * @param server its address, for messages
 */
public record NetworkContext(
        EventExecutor loop,
        String server,
        ClientDialer dialer,
        NetworkSimulator simulator,
        TrafficCounter in,
        TrafficCounter out) {
    public static NetworkContext of(EventExecutor loop, String server, ClientDialer dialer, ClientOptions options) {
        var simulator = new NetworkSimulator(loop, options.seed());
        simulator.set(options.network());
        return new NetworkContext(loop, server, dialer, simulator, new TrafficCounter(), new TrafficCounter());
    }

    /** Returns the context for a chat service that runs separately from the game server. */
    public NetworkContext toChat(Wire.ChatPass pass) {
        return new NetworkContext(loop, "the chat service", dialer.toChat(pass), simulator, in, out);
    }

    public long now() {
        return loop.ticker().nanoTime();
    }

    public Future<?> after(Duration delay, Runnable task) {
        return loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }
}
