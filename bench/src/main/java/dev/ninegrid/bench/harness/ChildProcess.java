package dev.ninegrid.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process that the benchmark has started, and that is stopped when the benchmark exits. */
public final class ChildProcess implements AutoCloseable {
    private static final Pattern LIVE_BYTES = Pattern.compile("Total +[0-9]+ +([0-9]+)");
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+([0-9]+)");

    private final Process process;

    public ChildProcess(List<String> command) throws IOException {
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    /** {@code ninegrid server} or {@code chat-server}, on a free loopback port. */
    public static ChildProcess service(String jar, String heap, String command, Path data, String... flags)
            throws IOException {
        return new ChildProcess(Stream.concat(
                        Stream.of(
                                tool("java"),
                                "-Xms" + heap,
                                "-Xmx" + heap,
                                "-jar",
                                jar,
                                command,
                                "--port",
                                "0",
                                "--data",
                                data.toString(),
                                "--log-level",
                                "warn"),
                        Stream.of(flags))
                .toList());
    }

    /** A class of this jar, at the priority that {@code nice} gives it. */
    public static ChildProcess load(Class<?> main, int niceness, Object... arguments) throws IOException {
        return new ChildProcess(Stream.concat(
                        Stream.of(
                                "nice",
                                "-n",
                                niceness,
                                tool("java"),
                                "-XX:+UseSerialGC",
                                "-Dslf4j.internal.verbosity=ERROR",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .map(String::valueOf)
                .toList());
    }

    public static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Waits until a service is listening. */
    public int port() throws IOException {
        String ready = answer();
        return Integer.parseInt(ready.substring(ready.lastIndexOf(':') + 1));
    }

    public String ask(String order) throws IOException {
        process.outputWriter(UTF_8).append(order).append('\n').flush();
        return answer();
    }

    private String answer() throws IOException {
        return Optional.ofNullable(process.inputReader(UTF_8).readLine())
                .orElseThrow(() -> new IOException("A process of the benchmark has ended early."));
    }

    public String output() throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    public long pid() {
        return process.pid();
    }

    public Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** The CPU time of the threads whose names match. Linux keeps only the first 15 characters of a name. */
    public Duration cpuOfThreads(String names) throws IOException {
        long nanos = 0;
        try (var threads = Files.newDirectoryStream(Path.of("/proc", Long.toString(pid()), "task"))) {
            for (Path thread : threads) {
                try {
                    if (Files.readString(thread.resolve("comm")).strip().matches(names)) {
                        nanos += Long.parseLong(
                                Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                    }
                } catch (NoSuchFileException ended) {
                    // The thread has ended, as idle pool threads do.
                }
            }
        }
        return Duration.ofNanos(nanos);
    }

    /** A JVM's live heap after a full collection, and its resident size, in MB. */
    public String memory() throws IOException {
        String histogram = new ChildProcess(List.of(tool("jcmd"), Long.toString(pid()), "GC.class_histogram")).output();
        String status = Files.readString(Path.of("/proc", Long.toString(pid()), "status"));
        return String.format(
                Locale.ROOT, "%.1f / %.0f", numberIn(histogram, LIVE_BYTES) / 1e6, numberIn(status, RESIDENT) / 1e3);
    }

    private static long numberIn(String text, Pattern pattern) {
        return Long.parseLong(
                pattern.matcher(text).results().findFirst().orElseThrow().group(1));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
