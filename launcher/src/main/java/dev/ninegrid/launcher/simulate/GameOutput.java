package dev.ninegrid.launcher.simulate;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Keeps what a game prints and logs out of the command's own output, until it is closed. A {@code Terminal} does not
 * write through {@code System.out} or {@code System.err}, so it is not affected.
 */
final class GameOutput implements AutoCloseable {
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    /** Sends everything to standard error, which leaves standard output to the report. */
    void show() {
        System.setOut(err);
        System.setErr(err);
    }

    void discard() {
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
    }

    @Override
    public void close() {
        System.setOut(out);
        System.setErr(err);
    }
}
