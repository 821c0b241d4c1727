package dev.ninegrid.client.net;

import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Estimates the zone's clock from the times at which pings reach the gate. */
public final class ServerClock {
    /** Allows for the interval between two sends, the path search and late timers. */
    private static final long MARGIN = Duration.ofMillis(25).toNanos();

    /** Lets the last copy of an input arrive in time even if all earlier copies are lost. */
    private static final long LOSS_MARGIN = InputSender.SPACING_NANOS * InputSender.COPIES;

    /** Keeps the lead within what the zone accepts, even when one of the first few pings was held up. */
    private static final long MAX_SPREAD = Duration.ofMillis(250).toNanos();

    private static final long BURST_GAP = Duration.ofMillis(20).toNanos();
    private static final long BURST_DROP = Duration.ofMillis(150).toNanos();

    private final SampleWindow offsets = new SampleWindow(32);
    private final SampleWindow roundTrips = new SampleWindow(32);
    private long lastArrival;
    private long lastOffset;
    private boolean lossy;
    private @Nullable Long restartedAt;

    /** @param arrivedNanos since frame 0 */
    void sample(long sentNanos, long arrivedNanos, long roundTripNanos) {
        if (restartedAt != null && sentNanos - restartedAt < 0) {
            return;
        }
        long offset = arrivedNanos - sentNanos;
        // Pings that arrive in a burst after a stall do not measure the link.
        if (offsets.isEmpty() || arrivedNanos - lastArrival > BURST_GAP || lastOffset - offset < BURST_DROP) {
            offsets.add(offset);
            roundTrips.add(roundTripNanos);
        }
        lastArrival = arrivedNanos;
        lastOffset = offset;
    }

    void expectLoss(boolean expected) {
        lossy = expected;
    }

    /**
     * Discards all samples. Each zone has its own clock, and only pings sent from now on are sure to read the new one.
     */
    public void restart(long nowNanos) {
        restartedAt = nowNanos;
        offsets.clear();
        roundTrips.clear();
    }

    public boolean isSet() {
        return !offsets.isEmpty();
    }

    /** The offset from local time to the zone time, since frame 0, by which an input sent now will have arrived. */
    public long safeOffset() {
        long fast = offsets.percentile(20);
        long spread = Math.min(MAX_SPREAD, offsets.percentile(80) - fast);
        return fast + 3 * spread / 2 + MARGIN + (lossy ? LOSS_MARGIN : 0);
    }

    /** The zone's current frame, with a fraction. It assumes the same latency in both directions. */
    public double serverFrame(long nowNanos) {
        return (double) (nowNanos + offsets.percentile(50) - roundTrips.percentile(50) / 2)
                / FrameRate.PERIOD.toNanos();
    }
}
