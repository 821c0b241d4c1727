package dev.ninegrid.server.realm;

import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Starts logins in order, and slowly while the gates ask for it. Clients wait for as long as the realm answers their
 * pings, whereas a handshake with a saturated gate would time out. Call it on the control thread.
 */
final class LoginPacer {
    private static final int PERIOD_MILLIS = 50;

    /** One login starts in each period while pacing, and this many while the queue drains afterward. */
    private static final int DRAINED_IN_PERIOD = 20;

    private final EventExecutor loop;
    private final BooleanSupplier pacing;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean scheduled;

    LoginPacer(EventExecutor loop, BooleanSupplier pacing) {
        this.loop = loop;
        this.pacing = pacing;
    }

    void start(Runnable login) {
        if (waiting.isEmpty() && !pacing.getAsBoolean()) {
            login.run();
        } else {
            waiting.add(login);
            schedule();
        }
    }

    private void schedule() {
        if (!scheduled && !waiting.isEmpty()) {
            scheduled = true;
            var unused = loop.schedule(this::startNext, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void startNext() {
        scheduled = false;
        try {
            int count = Math.min(waiting.size(), pacing.getAsBoolean() ? 1 : DRAINED_IN_PERIOD);
            for (int started = 0; started < count; started++) {
                waiting.remove().run();
            }
        } finally {
            schedule();
        }
    }
}
