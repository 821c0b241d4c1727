package dev.ninegrid.bench.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A process that the benchmark has started, which ends with it. */
final class Child implements AutoCloseable {
    private final Process process;

    Child(List<String> command) throws IOException {
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    /** {@code ninegrid server} or {@code chat-server}, on a free loopback port. */
    static Child service(String jar, String heap, String command, Path data, String... flags) throws IOException {
        return new Child(Stream.concat(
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
    static Child load(Class<?> main, int niceness, Object... arguments) throws IOException {
        return new Child(Stream.concat(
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

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Waits until a service is listening. */
    int port() throws IOException {
        String ready = answer();
        return Integer.parseInt(ready.substring(ready.lastIndexOf(':') + 1));
    }

    String ask(String order) throws IOException {
        process.outputWriter(UTF_8).append(order).append('\n').flush();
        return answer();
    }

    private String answer() throws IOException {
        return Optional.ofNullable(process.inputReader(UTF_8).readLine())
                .orElseThrow(() -> new IOException("A process of the benchmark has ended early."));
    }

    String output() throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    long pid() {
        return process.pid();
    }

    Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
