package dev.ninegrid.server.watchdog;

import java.util.List;

/**
 * Watches one part of a server. The watchdog calls it once a second.
 *
 * <p>A check measures time by counting those calls. A suspended machine or a breakpoint that halts the whole process
 * then raises no alarm.
 */
@FunctionalInterface
public interface HealthCheck {
    /** Returns what is wrong now. It must not block. */
    List<HealthProblem> check();
}
