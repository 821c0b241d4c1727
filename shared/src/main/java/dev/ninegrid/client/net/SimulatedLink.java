package dev.ninegrid.client.net;

import dev.ninegrid.client.NetworkConditions;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One direction of the simulated link. All connections and datagrams share its bandwidth and its stalls. */
final class SimulatedLink {
    private static final int TCP_HEADER_BYTES = 52;
    private static final int UDP_HEADER_BYTES = 28;

    /** A datagram that would wait longer for a capped link finds the router's buffer full. */
    private static final long MAX_DATAGRAM_WAIT = Duration.ofMillis(250).toNanos();

    /** How long a receiver takes to see a hole in the stream, from the packets behind it. */
    private static final long LOSS_DETECTION = Duration.ofMillis(60).toNanos();

    private static final long MIN_RETRANSMIT_TIMEOUT = Duration.ofMillis(200).toNanos();
    private static final int MAX_RESENDS = 8;

    private final EventExecutor loop;
    private final RandomGenerator random;
    private final long createdAt;

    private NetworkConditions conditions = NetworkConditions.PERFECT;
    private @Nullable Long burstSeed;
    private long stalledUntil;
    private long busyUntil;
    private long datagramsBusyUntil;

    SimulatedLink(EventExecutor loop, RandomGenerator random) {
        this.loop = loop;
        this.random = random;
        createdAt = now();
        stalledUntil = createdAt;
        busyUntil = stalledUntil;
        datagramsBusyUntil = stalledUntil;
    }

    void set(NetworkConditions changed) {
        conditions = changed;
    }

    void stall(Duration duration) {
        stalledUntil = now() + duration.toNanos();
    }

    /** One TCP connection's bytes on this link, which stay in order. */
    final class TcpStream {
        private final Queue<Runnable> segments = new ArrayDeque<>();
        private long lastSegmentDue = now();

        /** Whether bytes can bypass the simulation, because it would not delay them. */
        boolean isClear() {
            return segments.isEmpty() && conditions.equals(NetworkConditions.PERFECT) && now() >= stalledUntil;
        }

        /** Schedules a segment. A lost one is retransmitted, and delays all later segments. */
        void carrySegment(int bytes, Runnable deliver) {
            long sent = transmit(bytes + TCP_HEADER_BYTES);
            long flight = flightTime();
            long wait = TimeUnit.MILLISECONDS.toNanos(conditions.latencyMs()) + LOSS_DETECTION;
            for (int resends = 0; resends < MAX_RESENDS && isLost(sent); resends++) {
                sent += wait;
                wait = Math.max(MIN_RETRANSMIT_TIMEOUT, 2 * wait);
            }
            lastSegmentDue = Math.max(lastSegmentDue, sent + flight);
            segments.add(deliver);
            // Timers that fall due together may run in any order, so each takes the oldest segment.
            at(lastSegmentDue, () -> Optional.ofNullable(segments.poll()).ifPresent(Runnable::run));
        }

        /** Call when the channel has closed, before its handlers are removed. */
        void deliverSegmentsNow() {
            while (!segments.isEmpty()) {
                segments.remove().run();
            }
        }
    }

    /**
     * Schedules a datagram. TCP queues its backlog at the sender, so a datagram shares the bandwidth with it but does
     * not wait behind it.
     */
    void carryDatagram(int bytes, Runnable deliver) {
        long earliest = Math.max(now(), stalledUntil);
        long start = Math.max(earliest, datagramsBusyUntil);
        if (conditions.udpBlocked() || start - earliest > MAX_DATAGRAM_WAIT) {
            return;
        }
        int sharers = busyUntil > start ? 2 : 1;
        datagramsBusyUntil = start + sharers * timeFor(bytes + UDP_HEADER_BYTES);
        transmit(bytes + UDP_HEADER_BYTES);
        long due = datagramsBusyUntil + flightTime();
        if (isLost(datagramsBusyUntil)) {
            return;
        }
        if (due <= now()) {
            deliver.run();
        } else {
            at(due, deliver);
        }
    }

    /** Occupies the link, and returns the time at which the transmission ends. */
    private long transmit(int bytes) {
        long start = Math.max(now(), Math.max(stalledUntil, busyUntil));
        busyUntil = start + timeFor(bytes);
        return busyUntil;
    }

    private long timeFor(int bytes) {
        return conditions.kilobits() == 0 ? 0 : bytes * 8_000_000L / conditions.kilobits();
    }

    private long flightTime() {
        double milliseconds = conditions.latencyMs() / 2.0 + conditions.jitterMs() * random.nextDouble(-1, 1);
        return Math.max(0, Math.round(milliseconds * 1e6));
    }

    private boolean isLost(long sentNanos) {
        if (conditions.burstMs() == 0) {
            return random.nextDouble(100) < conditions.lossPercent();
        }
        // Time is divided into slots that are lost whole. A slot's fate depends only on its number, so that it is known
        // ahead for a retransmission.
        if (burstSeed == null) {
            burstSeed = random.nextLong();
        }
        long slot = (sentNanos - createdAt) / TimeUnit.MILLISECONDS.toNanos(conditions.burstMs());
        return new SplittableRandom(burstSeed + slot).nextDouble(100) < conditions.lossPercent();
    }

    private void at(long dueNanos, Runnable task) {
        var unused = loop.schedule(task, dueNanos - now(), TimeUnit.NANOSECONDS);
    }

    private long now() {
        return loop.ticker().nanoTime();
    }
}
