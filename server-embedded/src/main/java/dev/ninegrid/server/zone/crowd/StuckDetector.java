package dev.ninegrid.server.zone.crowd;

/** Tells a body that waits its turn from one that is stuck. */
final class StuckDetector {
    /** Getting nearer by less than this is shuffling on the spot. */
    private static final int MIN_GAIN = 200;

    private double leastRemaining = Double.POSITIVE_INFINITY;
    private long lastFlow;

    // Unlike flow, a gain is only what beats the best of the whole walk. Taking turns and jostling make none.
    private double bestRemaining = Double.POSITIVE_INFINITY;
    private long lastGain;

    private long began;
    private int concessions;
    private int concededTo;
    private double remainingAtConcession;
    private int side;

    void restart(long frame) {
        takeTurn(frame);
        began = frame;
        bestRemaining = Double.POSITIVE_INFINITY;
        concessions = 0;
    }

    /** For a body that walks unhindered, whose distance from its goal need not be measured. */
    void advanced(long frame) {
        takeTurn(frame);
        bestRemaining = Double.POSITIVE_INFINITY;
        lastGain = frame;
    }

    /** Gives a body that now goes first the time to get on. */
    void takeTurn(long frame) {
        leastRemaining = Double.POSITIVE_INFINITY;
        lastFlow = frame;
        side = 0;
    }

    /** Makes the next measurement the one to beat, after the body has been forced back. */
    void rebase() {
        leastRemaining = Double.POSITIVE_INFINITY;
    }

    void goalMoved() {
        rebase();
        bestRemaining = Double.POSITIVE_INFINITY;
    }

    void measure(double remaining, long frame) {
        if (remaining < bestRemaining - MIN_GAIN) {
            lastGain = bestRemaining == Double.POSITIVE_INFINITY ? lastGain : frame;
            bestRemaining = remaining;
        }
        if (remaining < leastRemaining - MIN_GAIN) {
            if (leastRemaining != Double.POSITIVE_INFINITY) {
                takeTurn(frame);
            }
            leastRemaining = remaining;
        }
    }

    /** A body that waits for another is not stuck while that one, or one that it waits for in turn, gets on. */
    void waitFor(StuckDetector other) {
        lastFlow = Math.max(lastFlow, other.lastFlow);
        lastGain = Math.max(lastGain, other.lastGain);
    }

    long framesStuck(long frame) {
        return frame - lastFlow;
    }

    /** How long neither the body nor any that it waits for has got on, whoever went first. */
    long framesWithoutGain(long frame) {
        return frame - Math.max(began, lastGain);
    }

    /** Notes that the body has let another go first. Returns how often in a row it has let that one, to no avail. */
    int concede(long frame, int toId, double remaining) {
        boolean isRepeat = toId == concededTo && remaining > remainingAtConcession - MIN_GAIN;
        concessions = isRepeat ? concessions + 1 : 1;
        concededTo = toId;
        remainingAtConcession = remaining;
        lastFlow = frame;
        return concessions;
    }

    /** The way round a body that will not move: 1 for the right, -1 for the left, and 0 if there is no such body. */
    int side() {
        return side;
    }

    void setSide(int chosen) {
        side = chosen;
    }
}
