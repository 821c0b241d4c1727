package dev.ninegrid.launcher.testing;

import dev.ninegrid.launcher.Main;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Runs {@link Main}, and raises SIGTERM in its own process when standard input ends. On Windows, Java cannot send a
 * signal to another process, and {@link Process#destroy} kills it. The JVM there raises this same signal when its
 * console is closed.
 */
final class SelfSignallingMain {
    private SelfSignallingMain() {}

    public static void main(String[] arguments) {
        var waiter = new Thread(SelfSignallingMain::signalAtEndOfInput, "self-signal");
        waiter.setDaemon(true);
        waiter.start();
        Main.main(arguments);
    }

    // Uses reflection, because javac warns about every use of sun.misc.Signal.
    private static void signalAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
            Class<?> signal = Class.forName("sun.misc.Signal");
            signal.getMethod("raise", signal)
                    .invoke(null, signal.getConstructor(String.class).newInstance("TERM"));
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException("SIGTERM could not be raised.", failure);
        }
    }
}
