package dev.ninegrid.protocol.reliable;

/**
 * Works out how often the gate should repeat each frame, from the gaps in its datagrams' counters. A datagram that is
 * overtaken counts too, since a repeat hides its lateness as well.
 */
final class RedundancyEstimator {
    /** Forty seconds of frames. */
    static final int DATAGRAMS_REMEMBERED = 1_000;

    /** For how many datagrams a link that is slow to repair is assumed to be lossy. */
    static final int DATAGRAMS_FOR_TRUST = 125;

    /** Each frame then has four chances. */
    private static final int MIN_REPEATS = 3;

    /** The share of frames that may still need a repair, if losses are independent. */
    private static final double RESIDUAL_LOSS = 1e-7;

    private static final double SMOOTHING = 1.0 / 256;

    private int newest;
    private int cleanRun;
    private boolean sawLoss;
    private double loss;
    private int longestBurst;
    private int burstAge;
    private int repeats;

    void count(int counter) {
        if (counter <= newest) {
            loss = Math.max(0, loss - SMOOTHING);
            return;
        }
        int lost = newest == 0 ? 0 : Math.min(SegmentFormat.MAX_REPEATS, counter - newest - 1);
        newest = counter;
        loss += SMOOTHING * (lost - loss * (lost + 1));
        if (lost >= longestBurst || ++burstAge > DATAGRAMS_REMEMBERED) {
            longestBurst = Math.max(lost, longestBurst / 2);
            burstAge = 0;
        }
        if (lost > 0) {
            sawLoss = true;
            cleanRun = 0;
            int forRate = (int) Math.ceil(Math.log(RESIDUAL_LOSS) / Math.log(loss)) - 1;
            repeats = Math.min(SegmentFormat.MAX_REPEATS, Math.max(MIN_REPEATS, Math.max(forRate, longestBurst + 2)));
        } else if (cleanRun < DATAGRAMS_REMEMBERED) {
            cleanRun++;
        } else {
            sawLoss = false;
            repeats = 0;
        }
    }

    int repeats(boolean slowToRepair) {
        return slowToRepair && !sawLoss && cleanRun < DATAGRAMS_FOR_TRUST ? MIN_REPEATS + 1 : repeats;
    }

    /** Whether at least that many datagrams have come, and none was lost lately. */
    boolean isCleanFor(int datagrams) {
        return !sawLoss && cleanRun >= datagrams;
    }

    /** Whether any of the last so many datagrams followed a loss. */
    boolean lostWithin(int datagrams) {
        return sawLoss && cleanRun < datagrams;
    }

    /** Makes the next gap not count, since an outage says nothing about the link that follows it. */
    void skipOutage() {
        newest = 0;
    }
}
