package dev.ninegrid.fx.chat;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ChatOutageTrackerTest {
    private static final long TENTH_NANOS = 100_000_000;

    private final ChatOutageTracker tracker = new ChatOutageTracker();
    private long frame;
    private long nowNanos;

    /** Returns whether an outage was reported at any time. */
    private boolean pass(int seconds, boolean chatIsUp, boolean gameIsUp) {
        boolean reported = false;
        for (int tenth = 0; tenth < 10 * seconds; tenth++) {
            nowNanos += TENTH_NANOS;
            frame += gameIsUp ? 2 : 0;
            reported |= tracker.isDown(!chatIsUp, frame, nowNanos);
        }
        return reported;
    }

    @Test
    void restartOfTheServerIsNoOutageOfTheChat() {
        assertFalse(pass(5, true, true));
        assertFalse(pass(1, false, true));
        assertFalse(pass(60, false, false));
        assertFalse(pass(2, false, true));
        assertFalse(pass(5, true, true));
    }

    @Test
    void chatThatIsDownAloneIsReportedUntilItReturns() {
        assertTrue(pass(4, false, true));
        assertFalse(pass(1, true, true));
    }
}
