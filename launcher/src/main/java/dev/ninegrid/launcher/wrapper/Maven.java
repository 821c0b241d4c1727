package dev.ninegrid.launcher.wrapper;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the user's Maven, so that downloads follow their settings for mirrors and proxies. */
public final class Maven {
    private static final String NEEDED = "Maven 3.8 or later must be on PATH";

    private Maven() {}

    /** Maven's messages go to standard error, since a script may be reading standard output. */
    public static void run(Path folder, String... arguments) throws IOException {
        var command = new ArrayList<>(File.separatorChar == '\\' ? List.of("cmd", "/c", "mvn") : List.of("mvn"));
        command.addAll(List.of("--batch-mode", "--quiet"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().merge("MAVEN_OPTS", "-Djansi.noreset=true", (theirs, ours) -> ours + " " + theirs);
        Process maven;
        try {
            maven = builder.start();
        } catch (IOException absent) {
            throw new IOException(NEEDED + ": install it (on Debian or Ubuntu, the package maven).", absent);
        }
        try {
            maven.getOutputStream().close();
            maven.getInputStream().transferTo(System.err);
            if (maven.waitFor() != 0) {
                throw new IOException("Maven failed; the messages above say why. " + NEEDED
                        + ", and it needs the network for the first download.");
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Maven was interrupted.");
        } finally {
            maven.destroy();
        }
    }
}
