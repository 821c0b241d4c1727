package dev.ninegrid.server.watchdog;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class TimedShutdownTest {
    @Test
    void stopThatHangsEndsAsFailed() {
        var shutdown = new TimedShutdown(Duration.ofMillis(1));
        var release = new Semaphore(0);

        shutdown.begin(() -> {
            release.acquireUninterruptibly();
            return true;
        });

        assertFalse(shutdown.await());
        release.release();
    }

    @Test
    void stepThatThrowsDoesNotPreventTheNextAndOnlyTheFirstStopRuns() {
        var shutdown = new TimedShutdown(Duration.ofMinutes(1));

        shutdown.begin(() -> !TimedShutdown.attempt("load a class", () -> {
                    throw new NoClassDefFoundError("gone");
                })
                && TimedShutdown.attempt("save", () -> {}));
        shutdown.begin(() -> false);

        assertTrue(shutdown.await());
    }
}
