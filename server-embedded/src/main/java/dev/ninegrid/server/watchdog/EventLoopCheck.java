package dev.ninegrid.server.watchdog;

import io.netty.util.concurrent.EventExecutor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Submits a task to an event loop every second, to check that its thread is alive and still runs tasks. */
public final class EventLoopCheck implements HealthCheck {
    private static final int SECONDS_UNTIL_FAILING = 5;
    private static final int SECONDS_UNTIL_FATAL = 60;

    private final String name;
    private final EventExecutor loop;
    private volatile @Nullable Thread thread;
    private volatile boolean answered = true;
    private int secondsSilent;

    public EventLoopCheck(String name, EventExecutor loop) {
        this.name = name;
        this.loop = loop;
    }

    @Override
    public List<HealthProblem> check() {
        Thread known = thread;
        if (loop.isShuttingDown() || (known != null && !known.isAlive())) {
            return List.of(
                    new HealthProblem(this, HealthProblem.Severity.FATAL, "The thread '" + name + "' has died.", null));
        }
        if (answered) {
            answered = false;
            secondsSilent = 0;
            loop.execute(() -> {
                thread = Thread.currentThread();
                answered = true;
            });
        } else {
            secondsSilent++;
        }
        if (secondsSilent < SECONDS_UNTIL_FAILING) {
            return List.of();
        }
        boolean fatal = secondsSilent >= SECONDS_UNTIL_FATAL && !JavaDebugger.mayBeAttached();
        return List.of(new HealthProblem(
                this,
                fatal ? HealthProblem.Severity.FATAL : HealthProblem.Severity.FAILING,
                "The thread '%s' has served no connection for %d s.".formatted(name, secondsSilent),
                known));
    }
}
