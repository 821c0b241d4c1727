package dev.ninegrid.nav.index;

import java.util.concurrent.CancellationException;

/** What building an index may cost. It counts steps and not time, so a map is indexed on every machine or on none. */
public final class IndexBudget {
    long steps;
    long bytes;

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
