package dev.ninegrid.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** {@code ninegrid server} or {@code chat-server} in a process of its own, on loopback, so that it can be killed. */
public final class ServerProcess implements AutoCloseable {
    private static final String READY = "listening on ";

    private final Process process;
    private final ServerAddress address;

    public ServerProcess(Path log, Object... arguments) throws IOException {
        this(started -> {}, List.of(), log, arguments);
    }

    public ServerProcess(Consumer<Process> onStart, List<String> javaOptions, Path log, Object... arguments)
            throws IOException {
        ProcessBuilder builder = launcher(Path.of(System.getProperty("java.home")), log.getParent(), arguments);
        int mainClass = builder.command().indexOf(Main.class.getName());
        if (OS.WINDOWS.isCurrentOs()) {
            builder.command().set(mainClass, SelfSignallingMain.class.getName());
        }
        builder.command().addAll(mainClass, javaOptions);
        process = builder.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        onStart.accept(process);
        String line = process.inputReader(UTF_8).readLine();
        assertTrue(line != null && line.startsWith(READY), line + "\n" + Files.readString(log));
        address = ServerAddress.parse(line.substring(READY.length()));
    }

    public static ProcessBuilder launcher(Path jdk, Path scratch, Object... arguments) {
        var command = new ArrayList<>(List.of(
                jdk.resolve("bin/java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // These processes spend most of their time loading classes. The tests' own JVM verifies the same
                // classes, and each step by which the metaspace grows would cost a full collection.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:MetaspaceSize=256m",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                withoutJavaFx(),
                Main.class.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }

    public static String withoutJavaFx() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("openjfx"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    public ServerAddress address() {
        return address;
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int terminate() throws IOException, InterruptedException {
        if (OS.WINDOWS.isCurrentOs()) {
            process.getOutputStream().close();
        } else {
            process.destroy();
        }
        return awaitExit();
    }

    public int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    /** Not on Windows. */
    public void signal(String name) throws IOException, InterruptedException {
        assertEquals(
                0,
                new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor());
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
