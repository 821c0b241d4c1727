package dev.ninegrid.launcher.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/**
 * Prints a long job's progress: on a terminal as one line that is rewritten, and otherwise as a line every ten
 * seconds.
 */
public final class ProgressPrinter {
    private static final int SECONDS_BETWEEN_LOG_LINES = 10;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter log;
    private final @Nullable PrintWriter terminal;
    private int seconds;

    /** @param terminal for the live line; null if there is none */
    public ProgressPrinter(PrintWriter log, @Nullable PrintWriter terminal) {
        this.log = log;
        this.terminal = terminal;
    }

    /** Prints a permanent line above the status line. */
    public synchronized void println(String news) {
        erase();
        log.println(news);
    }

    /** Call once a second. */
    public synchronized void show(String status) {
        if (terminal != null) {
            terminal.print(ERASE_LINE + status);
            terminal.flush();
        } else if (++seconds % SECONDS_BETWEEN_LOG_LINES == 0) {
            log.println(status);
        }
    }

    public synchronized void erase() {
        if (terminal != null) {
            terminal.print(ERASE_LINE);
            terminal.flush();
        }
    }
}
