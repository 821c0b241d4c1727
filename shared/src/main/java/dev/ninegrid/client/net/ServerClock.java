package dev.ninegrid.client.net;

import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Relates this machine's clock to the zone's frames, from when pings reach the gate. */
public final class ServerClock {
    /** For the wait between two sends, the path search, and timers that run late. */
    private static final long MARGIN = Duration.ofMillis(25).toNanos();

    /** Lets the last copy of an input arrive in time, if all before it are lost. */
    private static final long LOSS_MARGIN = InputSender.SPACING_NANOS * InputSender.COPIES;

    /** Keeps the lead within what the zone accepts, even when one of the first few pings was held up. */
    private static final long GREATEST_SPREAD = Duration.ofMillis(250).toNanos();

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
        // Pings that a stall let go all at once say nothing of the link.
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

    /** Another zone has another clock, which only pings sent from now on are sure to read. */
    public void restart(long nowNanos) {
        restartedAt = nowNanos;
        offsets.clear();
        roundTrips.clear();
    }

    public boolean isSet() {
        return !offsets.isEmpty();
    }

    /** Added to the local time, it gives the time since frame 0 by which an input sent now has surely arrived. */
    public long safeOffset() {
        long fast = offsets.percentile(20);
        long spread = Math.min(GREATEST_SPREAD, offsets.percentile(80) - fast);
        return fast + 3 * spread / 2 + MARGIN + (lossy ? LOSS_MARGIN : 0);
    }

    /** The frame that the zone is at, with a fraction. It takes the link to be equally fast both ways. */
    public double serverFrame(long nowNanos) {
        return (double) (nowNanos + offsets.percentile(50) - roundTrips.percentile(50) / 2)
                / FrameRate.PERIOD.toNanos();
    }
}
