package dev.ninegrid.server.zone.crowd;

/** Tells a body that waits its turn from one that is stuck. */
final class Progress {
    /** Getting nearer by less than this is shuffling on the spot. */
    private static final int MIN_GAIN = 200;

    private double leastRemaining = Double.POSITIVE_INFINITY;
    private long lastFlow;
    private int concessions;
    private int concededTo;
    private double remainingAtConcession;
    private int side;

    void restart(long frame) {
        advanced(frame);
        concessions = 0;
    }

    /** For a body that walks unhindered, whose distance from its goal need not be measured. */
    void advanced(long frame) {
        leastRemaining = Double.POSITIVE_INFINITY;
        lastFlow = frame;
        side = 0;
    }

    /** Makes the next measurement the one to beat, after the body has been forced back or its goal has moved. */
    void rebase() {
        leastRemaining = Double.POSITIVE_INFINITY;
    }

    void measure(double remaining, long frame) {
        if (remaining < leastRemaining - MIN_GAIN) {
            if (leastRemaining != Double.POSITIVE_INFINITY) {
                advanced(frame);
            }
            leastRemaining = remaining;
        }
    }

    /** A body that waits for another is not stuck while that one, or one that it waits for in turn, gets on. */
    void waitFor(Progress other) {
        lastFlow = Math.max(lastFlow, other.lastFlow);
    }

    long framesStuck(long frame) {
        return frame - lastFlow;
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
