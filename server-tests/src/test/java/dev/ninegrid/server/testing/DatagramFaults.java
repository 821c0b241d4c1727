package dev.ninegrid.server.testing;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * Puts one player's datagrams through a seeded series of faults, each of which lasts for up to a few seconds. It adds to
 * the client's own network simulator, which supplies latency, jitter and loss for TCP too.
 */
public final class DatagramFaults {
    /** Above the ports that a scenario gives out. */
    private static final AtomicInteger PORTS = new AtomicInteger();

    private static final int FIRST_PORT = 10_000;
    private static final List<Fault> FAULTS = List.of(Fault.values());

    public enum Fault {
        NONE(4_000),
        /** A third of the datagrams are lost. */
        HEAVY_LOSS(3_000),
        /** All datagrams are lost, but too briefly to count as a block. */
        BURST(600),
        /** Each datagram arrives again, up to 3 s later. */
        DUPLICATION(3_000),
        /** Each datagram is delayed by up to 300 ms. */
        REORDERING(3_000),
        /** As when a NAT router forgets a mapping: the server sees a new port, and the old one leads nowhere. */
        NEW_ADDRESS(2_000),
        BLOCKED_UP(8_000),
        BLOCKED_DOWN(8_000),
        BLOCKED(8_000);

        private final int longestMs;

        Fault(int longestMs) {
            this.longestMs = longestMs;
        }
    }

    private final ScenarioPlayer player;
    private final RandomGenerator random;
    private final Map<Fault, Integer> counts = new EnumMap<>(Fault.class);
    private Fault fault = Fault.NONE;
    private boolean stopped;

    public DatagramFaults(ScenarioPlayer player, RandomGenerator random) {
        this.player = player;
        this.random = random;
        FakeUdpPath path = player.cable.udp;
        path.onUp = datagram -> carry(datagram, Fault.BLOCKED_UP, path::passUp);
        path.onDown = datagram -> carry(datagram, Fault.BLOCKED_DOWN, path::passDown);
        beginNext();
    }

    /** Leaves the path clean from now on. */
    public void stop() {
        stopped = true;
        fault = Fault.NONE;
    }

    /** How often each fault has begun. */
    public Map<Fault, Integer> counts() {
        return counts;
    }

    private void beginNext() {
        if (stopped) {
            return;
        }
        // A clean period follows half of the faults, so that the client often returns to UDP.
        fault = fault != Fault.NONE && random.nextBoolean() ? Fault.NONE : FAULTS.get(random.nextInt(FAULTS.size()));
        counts.merge(fault, 1, Integer::sum);
        if (fault == Fault.NEW_ADDRESS) {
            player.cable.udp.address = FakeUdpPath.loopback(FIRST_PORT + PORTS.getAndIncrement() % 50_000);
        }
        within(Duration.ofMillis(fault.longestMs), this::beginNext);
    }

    private void carry(byte[] datagram, Fault blockedThisWay, Consumer<byte[]> deliver) {
        if (fault == blockedThisWay
                || fault == Fault.BLOCKED
                || fault == Fault.BURST
                || (fault == Fault.HEAVY_LOSS && random.nextInt(3) == 0)) {
            return;
        }
        if (fault == Fault.REORDERING) {
            within(Duration.ofMillis(300), () -> deliver.accept(datagram));
            return;
        }
        if (fault == Fault.DUPLICATION) {
            byte[] copy = datagram.clone();
            within(Duration.ofMillis(random.nextBoolean() ? 10 : 3_000), () -> deliver.accept(copy));
        }
        deliver.accept(datagram);
    }

    private void within(Duration longest, Runnable task) {
        var unused = player.thread.eventLoop().schedule(task, random.nextLong(longest.toNanos()), TimeUnit.NANOSECONDS);
    }
}
