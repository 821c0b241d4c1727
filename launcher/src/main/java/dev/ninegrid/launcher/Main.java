package dev.ninegrid.launcher;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.play.DesktopLaunch;
import dev.ninegrid.launcher.windows.NativeLibraryFolder;
import dev.ninegrid.launcher.windows.StandardStreams;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** The entry point. It does not extend JavaFX's Application, so the jar also runs on a plain JDK with no display. */
public final class Main {
    private static final int FAILED = 1;

    private Main() {}

    public static void main(String[] arguments) {
        // Java2D only paints maps into memory; a real AWT would fight JavaFX for the main thread on macOS.
        System.setProperty("java.awt.headless", "true");
        boolean windows = System.getProperty("os.name").startsWith("Windows");
        StandardStreams streams = windows ? StandardStreams.installOnWindows() : StandardStreams.unconverted();
        if (windows) {
            NativeLibraryFolder.chooseIfNeeded();
        }
        var terminal = new Terminal(streams.in(), utf8(streams.out()), utf8(streams.err()));
        int exitCode = FAILED;
        try {
            exitCode = DesktopLaunch.matches(arguments)
                    ? DesktopLaunch.open(terminal, arguments)
                    : NinegridCommand.run(terminal, arguments);
        } catch (RuntimeException | Error fault) {
            fault.printStackTrace(terminal.err());
        } finally {
            // Exit even after an exception, or a server's other threads would keep the process alive.
            exit(exitCode);
        }
    }

    @SuppressWarnings("SystemExitOutsideMain")
    private static void exit(int code) {
        try {
            System.exit(code);
        } catch (OutOfMemoryError cannotRunHooks) {
            Runtime.getRuntime().halt(code);
        }
    }

    private static PrintWriter utf8(OutputStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }
}
