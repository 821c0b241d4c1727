package dev.ninegrid.launcher.bots;

import java.io.PrintWriter;

/** Tells how a load test goes: at a terminal in one line that it rewrites, and in a log now and then. */
public final class Progress {
    private static final int SECONDS_BETWEEN_LOG_LINES = 10;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter out;
    private final boolean live;
    private int seconds;

    public Progress(PrintWriter out, boolean live) {
        this.out = out;
        this.live = live;
    }

    /** A line that stays. */
    synchronized void tell(String news) {
        erase();
        out.println(news);
    }

    /** Call once a second. */
    synchronized void show(String status) {
        if (live) {
            out.print(ERASE_LINE + status);
            out.flush();
        } else if (++seconds % SECONDS_BETWEEN_LOG_LINES == 0) {
            out.println(status);
        }
    }

    synchronized void erase() {
        if (live) {
            out.print(ERASE_LINE);
            out.flush();
        }
    }
}
