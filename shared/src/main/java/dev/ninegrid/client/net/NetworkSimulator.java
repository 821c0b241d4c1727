package dev.ninegrid.client.net;

import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.Outages;
import io.netty.channel.ChannelHandler;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Simulates latency, jitter, loss, a bandwidth limit and outages for all of one client's traffic. */
public final class NetworkSimulator {
    private final EventExecutor loop;
    private final SimulatedLink up;
    private final SimulatedLink down;
    private final List<Future<?>> planned = new ArrayList<>();

    NetworkSimulator(EventExecutor loop, long seed) {
        this.loop = loop;
        var random = new SplittableRandom(seed);
        up = new SimulatedLink(loop, random.split());
        down = new SimulatedLink(loop, random.split());
    }

    public void set(NetworkConditions conditions) {
        up.set(conditions);
        down.set(conditions);
    }

    public void stall(Duration duration) {
        up.stall(duration);
        down.stall(duration);
    }

    public void scheduleOutages(Outages outages, long seed, Runnable cut) {
        if (!outages.stall().isZero()) {
            // A random phase, so that bots do not all stall at once.
            long period = outages.stallEvery().toNanos();
            long first = new SplittableRandom(seed).nextLong(period);
            planned.add(loop.scheduleAtFixedRate(() -> stall(outages.stall()), first, period, TimeUnit.NANOSECONDS));
        }
        if (!outages.cutAfter().isZero()) {
            planned.add(loop.schedule(cut, outages.cutAfter().toNanos(), TimeUnit.NANOSECONDS));
        }
    }

    public void cancelOutages() {
        planned.forEach(timer -> timer.cancel(false));
    }

    /** Creates the pipeline handler for a new TCP connection. */
    ChannelHandler newHandler() {
        return new NetworkSimulatorHandler(up.new TcpStream(), down.new TcpStream());
    }

    void sendDatagram(byte[] datagram, Consumer<byte[]> socket) {
        up.carryDatagram(datagram.length, () -> socket.accept(datagram));
    }

    void receiveDatagram(byte[] datagram, Consumer<byte[]> receiver) {
        down.carryDatagram(datagram.length, () -> receiver.accept(datagram));
    }
}
