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

    /** Until it is first used, datagrams bypass the simulation, which matters to a load test with thousands of clients. */
    private boolean used;

    NetworkSimulator(EventExecutor loop, long seed) {
        this.loop = loop;
        var random = new SplittableRandom(seed);
        up = new SimulatedLink(loop, random.split());
        down = new SimulatedLink(loop, random.split());
    }

    public void set(NetworkConditions conditions) {
        used |= !conditions.equals(NetworkConditions.PERFECT);
        up.set(conditions);
        down.set(conditions);
    }

    public void stall(Duration duration) {
        used = true;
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
        carry(up, datagram, socket);
    }

    void receiveDatagram(byte[] datagram, Consumer<byte[]> receiver) {
        carry(down, datagram, receiver);
    }

    private void carry(SimulatedLink link, byte[] datagram, Consumer<byte[]> destination) {
        if (used) {
            link.carryDatagram(datagram.length, () -> destination.accept(datagram));
        } else {
            destination.accept(datagram);
        }
    }
}
