package dev.ninegrid.client.net;

import java.time.Duration;

/**
 * Tells when the link from the gate is full. Loss alone does not show that, since radio links lose packets at any rate,
 * but a queue that never drains does. Frames then first lose their repeats. If the link is still too slow they go by TCP,
 * whose congestion control shares it fairly, for longer each time.
 */
final class CongestionDetector {
    private static final long FULL_QUEUE = Duration.ofMillis(120).toNanos();
    private static final long OVERLOADED_QUEUE = Duration.ofSeconds(1).toNanos();
    private static final long MAX_GAP = Duration.ofSeconds(2).toNanos();
    private static final long MIN_BACKOFF = Duration.ofSeconds(5).toNanos();
    private static final long MAX_BACKOFF = Duration.ofSeconds(80).toNanos();
    private static final int RECENT_SAMPLES = 5;

    private final SampleWindow recent = new SampleWindow(RECENT_SAMPLES);
    private final SampleWindow history = new SampleWindow(150);
    private final BackoffPeriod withoutRepeats;
    private final BackoffPeriod byTcp;
    private long gapNanos;

    /** A period that doubles if it is needed again soon after it ends. */
    private static final class BackoffPeriod {
        private long end;
        private long length;

        BackoffPeriod(long now) {
            end = now;
        }

        void begin(long now) {
            if (!covers(now)) {
                length = now - end > MAX_BACKOFF
                        ? MIN_BACKOFF
                        : Math.max(MIN_BACKOFF, Math.min(MAX_BACKOFF, 2 * length));
                end = now + length;
            }
        }

        boolean covers(long now) {
            return now - end < 0;
        }
    }

    CongestionDetector(long now) {
        withoutRepeats = new BackoffPeriod(now);
        byTcp = new BackoffPeriod(now);
    }

    void onRoundTrip(long roundTripNanos, boolean losing, long now) {
        recent.add(roundTripNanos);
        history.add(roundTripNanos);
        // The fastest of several pings waited only for the part of the queue that stands.
        long queue = recent.percentile(0) - history.percentile(0);
        if (queue > OVERLOADED_QUEUE) {
            byTcp.begin(now);
        }
        if (queue > (losing ? FULL_QUEUE : 2 * FULL_QUEUE)) {
            withoutRepeats.begin(now);
        }
    }

    /** @param stuck whether segments have kept coming for all of the elapsed time, with a gap before them */
    void onTick(boolean stuck, long elapsedNanos, long roundTripNanos, long now) {
        gapNanos = stuck ? gapNanos + elapsedNanos : 0;
        if (gapNanos > MAX_GAP + roundTripNanos) {
            withoutRepeats.begin(now);
            byTcp.begin(now);
        }
    }

    boolean forbidsRepeats(long now) {
        return withoutRepeats.covers(now);
    }

    boolean forbidsUdp(long now) {
        return byTcp.covers(now);
    }
}
