package dev.ninegrid.server.watchdog;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a server's stop procedure once, on its own thread, so that callers of {@link #await} return within the time
 * limit even if the procedure hangs.
 *
 * <p>Waiting uses the object's monitor, which allocates nothing on a heap that may be full.
 */
public final class TimedShutdown {
    private static final Logger LOG = LoggerFactory.getLogger(TimedShutdown.class);
    private static final Duration TIME_TO_LOG = Duration.ofMillis(500);

    private final Duration limit;
    private @Nullable Thread thread;
    private boolean begun;
    private boolean ended;
    private boolean clean;
    private long deadlineNanos;

    public TimedShutdown(Duration limit) {
        this.limit = limit;
    }

    /**
     * Starts the procedure and returns at once. Does nothing if a stop has already begun.
     *
     * @param procedure returns whether the stop was clean
     */
    public synchronized void begin(BooleanSupplier procedure) {
        if (begun) {
            return;
        }
        begun = true;
        deadlineNanos = System.nanoTime() + limit.toNanos();
        notifyAll();
        thread = new Thread(() -> run(procedure), "stop");
        thread.setDaemon(true);
        thread.start();
    }

    private void run(BooleanSupplier procedure) {
        boolean outcome = false;
        try {
            outcome = procedure.getAsBoolean();
        } finally {
            end(outcome);
        }
    }

    private synchronized void end(boolean outcome) {
        clean = ended ? clean : outcome;
        ended = true;
        notifyAll();
    }

    public synchronized boolean hasBegun() {
        return begun;
    }

    /** Waits until a stop has ended or run out of time, and tells whether it was clean. */
    public synchronized boolean await() {
        boolean interrupted = false;
        while (!ended) {
            try {
                if (!begun) {
                    wait();
                } else if (deadlineNanos - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
                } else {
                    end(false);
                    logOverrun();
                }
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return clean;
    }

    /** Logs from another thread, since logging itself may be what is blocked. */
    private void logOverrun() throws InterruptedException {
        Thread stuck = thread;
        var logger = new Thread(
                () -> logError(
                        "The stop has not ended within " + limit.toSeconds()
                                + " s, and is given up. Players may lose what they did since their last save.",
                        stuck == null ? null : HealthProblem.stackOf(stuck)),
                "stop-overrun");
        logger.setDaemon(true);
        logger.start();
        logger.join(TIME_TO_LOG.toMillis());
    }

    /** Runs one step of a stop. A failure is logged and does not prevent later steps. Returns whether it succeeded. */
    public static boolean attempt(String step, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException | Error fault) {
            logError("While stopping, the server failed to " + step + ".", fault);
            return false;
        }
    }

    /** Never throws. Logging needs memory and classes, and the fault may be the lack of either. */
    public static void logError(String message, @Nullable Throwable cause) {
        try {
            LOG.error(message, cause);
        } catch (OutOfMemoryError | LinkageError cannotLog) {
            // The exit code still reports the failure.
        }
    }
}
