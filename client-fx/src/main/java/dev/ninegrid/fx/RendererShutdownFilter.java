package dev.ninegrid.fx;

import java.io.PrintStream;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Standard error without one harmless stack trace. On Ctrl+C or SIGTERM, JavaFX stops its renderer while a frame may
 * still be on its way there, and prints the rejection itself, where no exception handler sees it.
 */
final class RendererShutdownFilter extends PrintStream {
    private final PrintStream target;
    private volatile @Nullable Thread silenced;

    RendererShutdownFilter(PrintStream target) {
        super(target, true);
        this.target = target;
    }

    static boolean isRejectedFrame(@Nullable Object failure) {
        return failure instanceof RejectedExecutionException rejected
                && String.valueOf(rejected.getMessage()).contains("QuantumRenderer");
    }

    /** {@link Throwable#printStackTrace} passes the exception to this method, and then each frame as a line. */
    @Override
    public void println(@Nullable Object line) {
        if (isRejectedFrame(line)) {
            silenced = Thread.currentThread();
        } else if (!Thread.currentThread().equals(silenced)
                || !String.valueOf(line).startsWith("\tat ")) {
            silenced = Thread.currentThread().equals(silenced) ? null : silenced;
            target.println(line);
        }
    }

    /** The target encodes text, since only it knows the console's character set. */
    @Override
    public void print(@Nullable String text) {
        target.print(text);
    }
}
