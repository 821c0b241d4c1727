package dev.ninegrid.nav.index;

import java.util.concurrent.CancellationException;

/**
 * Limits the work and the memory for building an index. It counts steps instead of time, so whether a map is indexed
 * does not depend on the machine.
 */
public final class IndexBudget {
    private long steps;
    private long bytes;

    public IndexBudget(long steps, long bytes) {
        this.steps = steps;
        this.bytes = bytes;
    }

    /** @throws CancellationException if the budget is spent, or the thread is interrupted */
    void spend(long stepsTaken, long bytesTaken) {
        steps -= stepsTaken;
        bytes -= bytesTaken;
        if (steps < 0 || bytes < 0 || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
