package dev.ninegrid.simulation.explore;

import dev.ninegrid.server.watchdog.JavaDebugger;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/**
 * Waits for work that runs a game's code, and measures how long it has made no progress.
 *
 * <p>It counts polls and not elapsed time, so a suspended process does not look stalled. Nor does one under a debugger.
 */
public final class StallTimer {
    private static final Duration POLL = Duration.ofMillis(100);

    private final LongSupplier heartbeat;
    private long lastBeat;
    private int stalledPolls;

    /** @param heartbeat changes whenever the work makes progress */
    public StallTimer(LongSupplier heartbeat) {
        this.heartbeat = heartbeat;
    }

    /** Waits for up to a tenth of a second. Empty if the work is not done by then. */
    public <T> Optional<T> poll(Future<T> work) throws InterruptedException, ExecutionException {
        try {
            return Optional.of(work.get(POLL.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException notYet) {
            long beat = heartbeat.getAsLong();
            stalledPolls = beat == lastBeat && !JavaDebugger.mayBeAttached() ? stalledPolls + 1 : 0;
            lastBeat = beat;
            return Optional.empty();
        }
    }

    public boolean hasStalledFor(Duration time) {
        return POLL.multipliedBy(stalledPolls).compareTo(time) >= 0;
    }
}
