package dev.ninegrid.launcher.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;

/**
 * Copies standard error to a file, since a game that was started by double-click has no terminal. That captures the
 * log, uncaught exceptions and JavaFX's warnings. Several copies of the game may append to the same file.
 */
final class LogFile implements AutoCloseable {
    /** The most that one run appends, and the size at which the next run rotates the file. */
    static final int LIMIT_BYTES = 1 << 20;

    private final PrintStream terminal = System.err;
    private final OutputStream file;
    private final Path path;
    private long bytesLeft = LIMIT_BYTES;

    /** Where no log can be written, the game goes on without one. */
    LogFile(Path path) {
        this.path = path;
        file = open(path);
        System.setErr(new PrintStream(new TeeStream(), true, UTF_8));
    }

    private static OutputStream open(Path path) {
        try {
            Files.createDirectories(path.toAbsolutePath().getParent());
            rotateIfFull(path);
            return new FileOutputStream(path.toFile(), true);
        } catch (IOException unwritable) {
            return OutputStream.nullOutputStream();
        }
    }

    private static void rotateIfFull(Path path) {
        try {
            if (path.toFile().length() >= LIMIT_BYTES) {
                Files.move(path, Path.of(path + ".old"), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException inUse) {
            // Windows cannot move a file that another copy of the game has open.
        }
    }

    Path path() {
        return path;
    }

    /** Writes to the file only, and not to standard error. */
    void note(String text) {
        byte[] line = (Instant.now() + " " + text + System.lineSeparator()).getBytes(UTF_8);
        append(line, 0, line.length);
    }

    void note(Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        note(trace.toString());
    }

    private synchronized void append(byte[] bytes, int offset, int length) {
        try {
            file.write(bytes, offset, (int) Math.min(length, bytesLeft));
            bytesLeft = Math.max(0, bytesLeft - length);
        } catch (IOException diskFull) {
            bytesLeft = 0;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        System.setErr(terminal);
        file.close();
    }

    private final class TeeStream extends OutputStream {
        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            terminal.write(bytes, offset, length);
            append(bytes, offset, length);
        }
    }
}
