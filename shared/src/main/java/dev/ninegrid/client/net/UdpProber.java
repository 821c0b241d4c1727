package dev.ninegrid.client.net;

import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Pings over UDP, to set the frame clock, to measure loss, and to tell whether UDP gets through. A ping costs the gate
 * more than a frame, so they become rare while the frames themselves show that the link is clean.
 */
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

    /** The link is assumed to be lossy until this many probes have been answered. */
    private static final int PROBES_FOR_TRUST = 50;

    /** This many are enough if the frames have lost nothing either. They also set the clock. */
    private static final int PROBES_BESIDE_FRAMES = 6;

    /** Frames are overdue after this long. A gate under load may hold a few back. */
    private static final long FRAMES_OVERDUE = Duration.ofMillis(250).toNanos();

    /** How many probes must go unanswered, after TCP has answered, before frames leave UDP. */
    private static final int PROBES_FOR_FALLBACK = 2;

    /** The same, before UDP counts as blocked. A count, unlike a time, does not grow while this process is starved. */
    private static final int PROBES_FOR_BLOCK = 6;

    /** A round trip that differs from the last by this much means that the clock needs new samples. */
    private static final long LATENCY_SHIFT = Duration.ofMillis(40).toNanos();

    private static final long WATCHFUL_FOR = Duration.ofSeconds(6).toNanos();

    private final EventExecutor loop;
    private final ServerClock clock;
    private final Link link;
    private final ProbeHistory history = new ProbeHistory();
    private @Nullable Future<?> timer;
    private long udpHeardAt;
    private long snapshotHeardAt;
    private long tcpPingedAt;
    private boolean tcpIsPrompt;
    private boolean tcpAlive;
    private volatile NetworkStatus.Udp state = NetworkStatus.Udp.UNUSED;
    private volatile Duration roundTrip = Duration.ZERO;
    private Demand demand = Demand.FRAMES;
    private long datagramHeardAt;
    private long segmentHeardAt;
    private long udpPingedAt;
    private long tickDueAt;
    private long watchfulUntil;
    private int clockSamples;
    private int probesSinceTcpAlive;
    private boolean awaitingUdpPong;
    private boolean awaitingTcpPong;
    private boolean downlinkSilent;
    private boolean clean;

    /** What the client needs UDP for, which decides how often a clean link is probed. */
    enum Demand {
        FRAMES(Protocol.PING_PERIOD.toNanos()),
        CLOCK(Duration.ofSeconds(1).toNanos()),
        MEASUREMENT(PERIOD);

        private final long periodNanos;

        Demand(long periodNanos) {
            this.periodNanos = periodNanos;
        }
    }

    /** What the prober sends through, and reports to. */
    interface Link {
        void pingByTcp();

        /** With {@code framesOverdue}, the ping also asks for the stream's outstanding bytes. */
        void pingByUdp(long token, boolean framesOverdue);

        /** Whether the gate has been asked for frames by UDP, and has begun to send them. */
        boolean expectsSegments();

        boolean losesNoSegments();

        /** Called after each tick and each change of state. */
        void update();
    }

    UdpProber(EventExecutor loop, ServerClock clock, Link link) {
        this.loop = loop;
        this.clock = clock;
        this.link = link;
    }

    void setDemand(Demand changed) {
        demand = changed;
    }

    void start() {
        state = NetworkStatus.Udp.TRYING;
        long now = now();
        tcpPingedAt = now;
        snapshotHeardAt = now;
        segmentHeardAt = now;
        watchfulUntil = now;
        tickDueAt = now;
        udpPingedAt = now;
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
        boolean framesOverdue = link.expectsSegments() && now - segmentHeardAt >= FRAMES_OVERDUE;
        long quiet = updateQuiet(now, framesOverdue);
        judgeSilence(now, quiet);
        // While UDP seems to work, one TCP ping at a time is enough to tell a block from a stall.
        if (quiet >= OVERDUE && now - tcpPingedAt >= PERIOD && !(awaitingTcpPong && isWorking())) {
            tcpPingedAt = now;
            awaitingTcpPong = true;
            link.pingByTcp();
        }
        boolean lossless = countLosses(now);
        clean = lossless
                && quiet < OVERDUE
                && link.expectsSegments()
                && !framesOverdue
                && link.losesNoSegments()
                && now - watchfulUntil >= 0
                && (demand == Demand.FRAMES || (clock.isSet() && clockSamples >= PROBES_BESIDE_FRAMES));
        scheduleTick(nextTickIn(now));
        if (!clean || now - udpPingedAt >= demand.periodNanos - PERIOD / 2) {
            probe(now, framesOverdue);
        }
        link.update();
    }

    /** Returns how long UDP has owed an answer. */
    private long updateQuiet(long now, boolean framesOverdue) {
        long starved = now - tickDueAt;
        if (starved > PERIOD) {
            // Answers may be waiting in the socket.
            udpHeardAt = Math.min(udpHeardAt + starved - now, 0) + now;
        } else if (framesOverdue && now - datagramHeardAt >= FRAMES_OVERDUE) {
            udpHeardAt = Math.min(udpHeardAt - now, -OVERDUE) + now;
        } else if (!awaitingUdpPong && isWorking()) {
            udpHeardAt = now + Math.min(roundTrip.toNanos(), LOST_AFTER) - PERIOD;
        }
        return now - udpHeardAt;
    }

    private void judgeSilence(long now, long quiet) {
        boolean maybeCongested = now - snapshotHeardAt < BLOCKED_AFTER || !tcpIsPrompt;
        downlinkSilent |= probesSinceTcpAlive >= PROBES_FOR_FALLBACK && now - datagramHeardAt >= FRAMES_OVERDUE;
        if (probesSinceTcpAlive >= PROBES_FOR_BLOCK
                && quiet >= (maybeCongested ? BLOCKED_IN_DOUBT_AFTER : BLOCKED_AFTER)) {
            setState(NetworkStatus.Udp.BLOCKED);
        }
    }

    private long nextTickIn(long now) {
        if (state == NetworkStatus.Udp.BLOCKED) {
            return demand == Demand.FRAMES ? demand.periodNanos : PERIOD;
        }
        if (tcpAlive) {
            return PERIOD / 4;
        }
        long untilOverdue = segmentHeardAt + FRAMES_OVERDUE - now;
        return link.expectsSegments() && untilOverdue > 0 ? Math.min(PERIOD, untilOverdue) : PERIOD;
    }

    private void scheduleTick(long delayNanos) {
        tickDueAt = now() + delayNanos;
        timer = loop.schedule(this::tick, delayNanos, TimeUnit.NANOSECONDS);
    }

    private void probe(long now, boolean framesOverdue) {
        if (isWorking()) {
            history.sent(now);
        }
        udpPingedAt = now;
        awaitingUdpPong = true;
        probesSinceTcpAlive += tcpAlive ? 1 : 0;
        link.pingByUdp(now, framesOverdue);
    }

    /** Returns whether the link has proved to lose no probes. */
    private boolean countLosses(long now) {
        history.expire(now, Math.max(LOST_AFTER, 2 * roundTrip.toNanos()));
        boolean lossless = !hasLostProbes()
                && history.prompt() >= (link.losesNoSegments() ? PROBES_BESIDE_FRAMES : PROBES_FOR_TRUST);
        clock.expectLoss(!lossless);
        return lossless;
    }

    /** The gate has answered a datagram. */
    void heardUdp() {
        udpHeardAt = now();
        datagramHeardAt = udpHeardAt;
        tcpAlive = false;
        tcpIsPrompt = false;
        probesSinceTcpAlive = 0;
    }

    void heardSnapshot() {
        snapshotHeardAt = now();
        datagramHeardAt = snapshotHeardAt;
    }

    void heardSegment() {
        heardSnapshot();
        segmentHeardAt = snapshotHeardAt;
    }

    /** Frames have just been asked for by UDP, and cannot be overdue before that request has had its answer. */
    void awaitSegments() {
        segmentHeardAt = now() + Math.min(roundTrip.toNanos(), LOST_AFTER);
    }

    /** Probes at the full rate for a while. */
    void watchClosely() {
        watchfulUntil = now() + WATCHFUL_FOR;
        clean = false;
    }

    /** Returns the ping's round trip in nanoseconds. */
    long pongByUdp(Wire.Pong pong) {
        heardUdp();
        awaitingUdpPong &= pong.getToken() != udpPingedAt;
        history.answered(pong.getToken(), now());
        if (demand != Demand.FRAMES
                && clean
                && Math.abs(now() - pong.getToken() - roundTrip.toNanos()) > LATENCY_SHIFT) {
            watchClosely();
        }
        measure(pong);
        downlinkSilent = false;
        setState(NetworkStatus.Udp.WORKING);
        return roundTrip.toNanos();
    }

    void pongByTcp(Wire.Pong pong) {
        awaitingTcpPong = false;
        if (state != NetworkStatus.Udp.UNUSED && pong.getToken() - udpHeardAt >= OVERDUE) {
            // A server that is slow to answer by TCP may be too busy to read its datagrams.
            tcpIsPrompt |= now() - pong.getToken() < roundTrip.toNanos() + PERIOD;
            if (!tcpAlive) {
                tcpAlive = true;
                stop();
                scheduleTick(0);
            }
        }
        if (!isWorking()) {
            measure(pong);
        }
    }

    private void measure(Wire.Pong pong) {
        roundTrip = Duration.ofNanos(now() - pong.getToken());
        if (pong.getClock() != 0) {
            clockSamples = clock.isSet() ? Math.min(PROBES_BESIDE_FRAMES, clockSamples + 1) : 1;
            clock.sample(pong.getToken(), TimeUnit.MICROSECONDS.toNanos(pong.getClock()), roundTrip.toNanos());
        }
    }

    private void setState(NetworkStatus.Udp changed) {
        if (changed != state) {
            state = changed;
            history.clear();
            link.update();
        }
    }

    private boolean isWorking() {
        return state == NetworkStatus.Udp.WORKING;
    }

    /** Whether datagrams reach the client. After a loss of that, it turns false well before UDP counts as blocked. */
    boolean canReceive() {
        return isWorking() && !downlinkSilent;
    }

    /** Whether frames flow by UDP, and nothing has been lost lately in either direction. */
    boolean isClean() {
        return clean;
    }

    boolean hasLostProbes() {
        return history.hasOverdue();
    }

    NetworkStatus.Udp state() {
        return state;
    }

    Duration roundTrip() {
        return roundTrip;
    }

    OptionalDouble loss() {
        return history.loss();
    }

    private long now() {
        return loop.ticker().nanoTime();
    }
}
