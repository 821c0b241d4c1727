package dev.ninegrid.launcher.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Properties;

/**
 * The process's streams, which the rest of Ninegrid reads and writes as UTF-8. Those that are a Windows console are
 * converted to its code page. Pipes and files are left as they are.
 */
public record StandardStreams(InputStream in, OutputStream out, OutputStream err) {
    public static StandardStreams unconverted() {
        return new StandardStreams(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    }

    /** Also replaces {@code System.out} and {@code System.err}, to which the log and a game's rules write. */
    public static StandardStreams installOnWindows() {
        StandardStreams raw = unconverted();
        Optional<Charset> out = codePageOf("stdout", System.getProperties());
        Optional<Charset> err = codePageOf("stderr", System.getProperties());
        var streams = new StandardStreams(
                out.isPresent() && isInteractive() ? new ConsoleInputStream(raw.in, out.get()) : raw.in,
                out.isPresent() ? new ConsoleOutputStream(raw.out, out.get()) : raw.out,
                err.isPresent() ? new ConsoleOutputStream(raw.err, err.get()) : raw.err);
        System.setOut(new PrintStream(streams.out, true, UTF_8));
        System.setErr(new PrintStream(streams.err, true, UTF_8));
        return streams;
    }

    /**
     * Empty unless the stream is a console. Java 17 sets {@code sun.stdout.encoding} only for a console. Since 19,
     * {@code stdout.encoding} is always set, and is a copy of {@code native.encoding} for a pipe or a file. Java spells
     * a console's code page differently even where the two are the same, as in "ms936" and "GBK".
     */
    static Optional<Charset> codePageOf(String stream, Properties system) {
        String name = system.getProperty("sun." + stream + ".encoding", system.getProperty(stream + ".encoding"));
        if (name == null || name.equals(system.getProperty("native.encoding"))) {
            return Optional.empty();
        }
        try {
            return Optional.of(Charset.forName(name)).filter(Charset::canEncode);
        } catch (IllegalArgumentException unknownToJava) {
            return Optional.empty();
        }
    }

    /** Whether both input and output are a console. Java cannot tell for the input alone. */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean isInteractive() {
        Console console = System.console();
        try {
            // Java 22 to 24 have a Console for pipes too.
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
