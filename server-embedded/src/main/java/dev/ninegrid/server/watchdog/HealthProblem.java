package dev.ninegrid.server.watchdog;

import org.jspecify.annotations.Nullable;

/**
 * Something that is currently wrong with a server.
 *
 * @param subject identifies the problem for as long as it lasts, so that it is logged only once
 * @param message for the operator
 * @param thread the thread whose stack shows the cause, if any
 */
public record HealthProblem(
        Object subject,
        Severity severity,
        String message,
        @Nullable Thread thread) {
    /** Problems of every severity are logged. */
    public enum Severity {
        WARNING,
        /** The server reports itself as unhealthy. */
        FAILING,
        /** Only a restart helps, so the server stops. */
        FATAL
    }

    public static HealthProblem failing(Object subject, String message) {
        return new HealthProblem(subject, Severity.FAILING, message, null);
    }

    /** An exception that carries a thread's current stack into the log. */
    public static Throwable stackOf(Thread thread) {
        var stack = new Exception("The thread " + thread.getName() + " is here now");
        stack.setStackTrace(thread.getStackTrace());
        return stack;
    }
}
