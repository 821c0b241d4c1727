package dev.ninegrid.client.net;

import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pings over UDP, to set the frame clock, to measure loss, and to tell whether UDP gets through. */
final class UdpProber {
    private static final long PERIOD = Duration.ofMillis(200).toNanos();

    /** After this much silence, probes go faster and over TCP too. If TCP is also silent, UDP is not the problem. */
    private static final long OVERDUE = 2 * PERIOD;

    private static final long BLOCKED_AFTER = 6 * PERIOD;

    /**
     * Applies while snapshots still arrive or TCP is slow too. The link is then probably congested, and switching to
     * TCP would only add lag.
     */
    private static final long BLOCKED_IN_DOUBT_AFTER = 25 * PERIOD;

    private static final long LOST_AFTER = Duration.ofSeconds(1).toNanos();
    private static final int PROBES_REMEMBERED = 100;

    /** The link is assumed to be lossy until this many probes have been answered. */
    private static final int PROBES_FOR_TRUST = 50;

    private final EventExecutor loop;
    private final ServerClock clock;
    private final Runnable pingByTcp;
    private final Consumer<Wire.Ping> pingByUdp;
    private final Consumer<NetworkStatus.Udp> onChange;
    private final NavigableSet<Long> unanswered = new TreeSet<>();
    private final Deque<Boolean> outcomes = new ArrayDeque<>();
    private @Nullable Future<?> timer;
    private long udpHeardAt;
    private long snapshotHeardAt;
    private long tcpPingedAt;
    private boolean tcpIsPrompt;
    private @Nullable Long tcpAliveSince;
    private volatile NetworkStatus.Udp state = NetworkStatus.Udp.UNUSED;
    private volatile Duration roundTrip = Duration.ZERO;
    private volatile OptionalDouble loss = OptionalDouble.empty();

    UdpProber(
            EventExecutor loop,
            ServerClock clock,
            Runnable pingByTcp,
            Consumer<Wire.Ping> pingByUdp,
            Consumer<NetworkStatus.Udp> onChange) {
        this.loop = loop;
        this.clock = clock;
        this.pingByTcp = pingByTcp;
        this.pingByUdp = pingByUdp;
        this.onChange = onChange;
    }

    /** Creates a ping whose token is the time of sending. */
    static Wire.Ping ping(EventExecutor loop) {
        return Wire.Ping.newBuilder().setToken(loop.ticker().nanoTime()).build();
    }

    void start() {
        state = NetworkStatus.Udp.TRYING;
        tcpPingedAt = now();
        snapshotHeardAt = now();
        heardUdp();
        tick();
    }

    void stop() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void tick() {
        long now = now();
        long quiet = now - udpHeardAt;
        boolean maybeCongested = now - snapshotHeardAt < BLOCKED_AFTER || !tcpIsPrompt;
        boolean silent = quiet >= (maybeCongested ? BLOCKED_IN_DOUBT_AFTER : BLOCKED_AFTER);
        // Wait one period, because TCP may recover a moment before UDP when a stall ends.
        if (silent && tcpAliveSince != null && now - tcpAliveSince >= PERIOD) {
            setState(NetworkStatus.Udp.BLOCKED);
        }
        if (quiet >= OVERDUE && now - tcpPingedAt >= PERIOD) {
            tcpPingedAt = now;
            pingByTcp.run();
        }
        Wire.Ping ping = ping(loop);
        if (state == NetworkStatus.Udp.WORKING) {
            unanswered.add(ping.getToken());
        }
        countLosses(now);
        boolean probeFaster = quiet >= OVERDUE && state != NetworkStatus.Udp.BLOCKED;
        timer = loop.schedule(this::tick, probeFaster ? PERIOD / 4 : PERIOD, TimeUnit.NANOSECONDS);
        pingByUdp.accept(ping);
    }

    private void countLosses(long now) {
        while (!unanswered.isEmpty() && now - unanswered.first() > Math.max(LOST_AFTER, 2 * roundTrip.toNanos())) {
            unanswered.pollFirst();
            remember(false);
        }
        long answered = outcomes.stream().filter(Boolean::booleanValue).count();
        clock.expectLoss(answered < Math.max(PROBES_FOR_TRUST, outcomes.size()));
        // A probe crosses the link twice, so the one-way delivery rate is the square root.
        loss = outcomes.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(1 - Math.sqrt((double) answered / outcomes.size()));
    }

    private void remember(boolean answered) {
        outcomes.add(answered);
        if (outcomes.size() > PROBES_REMEMBERED) {
            outcomes.remove();
        }
    }

    void heardUdp() {
        udpHeardAt = now();
        tcpAliveSince = null;
        tcpIsPrompt = false;
    }

    void heardSnapshot() {
        snapshotHeardAt = now();
    }

    void pongByUdp(Wire.Pong pong) {
        heardUdp();
        setState(NetworkStatus.Udp.WORKING);
        if (unanswered.remove(pong.getToken())) {
            remember(true);
        }
        measure(pong);
    }

    void pongByTcp(Wire.Pong pong) {
        if (pong.getToken() - udpHeardAt >= OVERDUE) {
            tcpAliveSince = tcpAliveSince == null ? now() : tcpAliveSince;
            tcpIsPrompt |= state != NetworkStatus.Udp.WORKING || now() - pong.getToken() < roundTrip.toNanos() + PERIOD;
        }
        if (state != NetworkStatus.Udp.WORKING) {
            measure(pong);
        }
    }

    private void measure(Wire.Pong pong) {
        roundTrip = Duration.ofNanos(now() - pong.getToken());
        if (pong.getClock() != 0) {
            clock.sample(pong.getToken(), TimeUnit.MICROSECONDS.toNanos(pong.getClock()), roundTrip.toNanos());
        }
    }

    private void setState(NetworkStatus.Udp changed) {
        if (changed != state) {
            state = changed;
            unanswered.clear();
            outcomes.clear();
            onChange.accept(changed);
        }
    }

    NetworkStatus.Udp state() {
        return state;
    }

    Duration roundTrip() {
        return roundTrip;
    }

    OptionalDouble loss() {
        return loss;
    }

    private long now() {
        return loop.ticker().nanoTime();
    }
}
