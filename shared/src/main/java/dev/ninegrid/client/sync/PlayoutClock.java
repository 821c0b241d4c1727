package dev.ninegrid.client.sync;

import dev.ninegrid.client.net.SampleWindow;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;

/**
 * Learns from the arrival times of frames when each should be played: as early as possible, but late enough that nearly
 * all have arrived.
 *
 * <p>Each arrival gives a <em>time origin</em>, the local time of frame 0 at which that frame would have come just in
 * time. A high percentile of the origins covers jitter, frames that are recovered from a later datagram, and frames that
 * a busy gate sends in pairs, without having to tell them apart.
 */
final class PlayoutClock {
    private static final int PERCENT_IN_TIME = 98;
    private static final long MARGIN = Duration.ofMillis(4).toNanos();
    private static final long MIN_CUSHION = Duration.ofMillis(8).toNanos();

    /** Waiting out a TCP retransmission would cost more delay than the occasional pause is worth. */
    private static final long MAX_CUSHION = Duration.ofMillis(120).toNanos();

    /** Frames that arrive closer together than this came in one packet, or were held up together. */
    private static final long BURST_GAP = Duration.ofMillis(1).toNanos();

    private final SampleWindow origins = new SampleWindow(128);

    /** Its median follows a lasting change of latency, or a pause of the zone, within a few frames. */
    private final SampleWindow recentOrigins = new SampleWindow(15);

    private long periodNanos = FrameRate.PERIOD.toNanos();
    private long lastArrivalNanos;

    void arrived(long frame, long nowNanos) {
        // Only the first frame of a burst is sampled. It is the latest of them, and so a stall counts once.
        if (origins.isEmpty() || nowNanos - lastArrivalNanos > BURST_GAP) {
            long origin = nowNanos - frame * periodNanos;
            origins.add(origin);
            recentOrigins.add(origin);
        }
        lastArrivalNanos = nowNanos;
    }

    /** Call when the zone changes speed, because earlier arrivals then no longer predict later ones. */
    void slowBy(int times) {
        periodNanos = times * FrameRate.PERIOD.toNanos();
        origins.clear();
        recentOrigins.clear();
    }

    /** How far behind its schedule a frame would be if it were played now. Negative if it would be early. */
    long latenessNanos(long frame, long nowNanos) {
        return origins.isEmpty() ? 0 : nowNanos - frame * periodNanos - recentOrigins.percentile(50) - cushionNanos();
    }

    /** How long a typical frame waits in the queue. */
    long cushionNanos() {
        if (origins.isEmpty()) {
            return MIN_CUSHION;
        }
        long spread = origins.percentile(PERCENT_IN_TIME) - recentOrigins.percentile(50);
        return Math.max(MIN_CUSHION, Math.min(MAX_CUSHION, spread + MARGIN));
    }
}
