package dev.ninegrid.server.watchdog;

import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong with a server at this moment.
 *
 * @param subject stays equal while the problem lasts, so that it is logged once
 * @param message for the operator
 * @param thread whose stack shows the cause, if one does
 */
public record HealthProblem(
        Object subject,
        Severity severity,
        String message,
        @Nullable Thread thread) {
    /** Each is logged. */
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

    /** An exception that carries a thread's present stack into the log. */
    public static Throwable stackOf(Thread thread) {
        var stack = new Exception("The thread " + thread.getName() + " is here now");
        stack.setStackTrace(thread.getStackTrace());
        return stack;
    }
}
