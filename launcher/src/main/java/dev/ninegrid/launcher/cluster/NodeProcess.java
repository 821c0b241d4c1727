package dev.ninegrid.launcher.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.launcher.service.ServiceCommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node of the trial cluster, in a child process. Once it has started successfully, it is restarted whenever it
 * ends.
 */
final class NodeProcess {
    /** Long enough for the user to see the other nodes take over its work. */
    private static final Duration RESTART_AFTER = Duration.ofSeconds(25);

    private final Class<?> mainClass;
    private final String name;
    private final Map<ConfigKey, String> flags;
    private final Map<String, String> environment;
    private final PrintWriter log;

    /** The players' port, or empty if the node ended before it listened. */
    private final CompletableFuture<OptionalInt> up = new CompletableFuture<>();

    private @Nullable Process process;
    private boolean listening;
    private boolean stopped;

    NodeProcess(
            Class<?> mainClass,
            String name,
            Map<ConfigKey, String> flags,
            Map<String, String> environment,
            PrintWriter log) {
        this.mainClass = mainClass;
        this.environment = environment;
        this.name = name;
        this.flags = new EnumMap<>(flags);
        this.log = log;
    }

    /** @param founds whether this node creates the cluster, and so need not wait for the seed nodes */
    synchronized void start(boolean founds) throws IOException {
        if (stopped) {
            return;
        }
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The node inherits these variables. Their options are kept off its command line, since they may hold a
        // password, such as a key store's.
        List<String> inherited = Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(variable -> System.getenv().getOrDefault(variable, "").replaceAll("[\"']", ""))
                .toList();
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.startsWith("-agent"))
                .filter(option -> inherited.stream().noneMatch(options -> options.contains(option)))
                .forEach(command::add);
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName(),
                "server",
                // The pipe also ends if this process is killed, or its console is closed, so no node is left behind.
                ServiceCommand.STOP_ON_EOF));
        flags.forEach((key, value) -> {
            if (key != ConfigKey.SEEDS || !founds) {
                command.add(key.flag() + "=" + value);
            }
        });
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process started = builder.start();
        process = started;
        listening = false;
        log.println("%s: process %d, as %s".formatted(name, started.pid(), flags.get(ConfigKey.ROLES)));
        var reader = new Thread(() -> forwardOutput(started), name);
        reader.setDaemon(true);
        reader.start();
    }

    private void forwardOutput(Process started) {
        try (BufferedReader lines = started.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.println(name + ": " + line);
                if (line.startsWith(ServiceCommand.LISTENING)) {
                    keepPort(ServerAddress.parse(line.substring(ServiceCommand.LISTENING.length()))
                            .port());
                }
            }
        } catch (IOException ended) {
            // Treated as the end of its output.
        }
        if (!up.complete(OptionalInt.empty())) {
            var unused = started.onExit().thenRun(this::restartLater);
        }
    }

    /** Players reconnect to the address that they typed, so a realm must come back on the same port. */
    private synchronized void keepPort(int port) {
        if (flags.getOrDefault(ConfigKey.ROLES, "").contains("realm")) {
            flags.put(ConfigKey.PORT, Integer.toString(port));
        }
        listening = true;
        up.complete(OptionalInt.of(port));
    }

    private synchronized void restartLater() {
        if (!stopped) {
            log.println("%s has ended, and starts again in %d s.".formatted(name, RESTART_AFTER.toSeconds()));
            CompletableFuture.delayedExecutor(RESTART_AFTER.toSeconds(), TimeUnit.SECONDS)
                    .execute(() -> {
                        try {
                            start(false);
                        } catch (IOException failure) {
                            log.println(name + " could not be started: " + failure.getMessage());
                        }
                    });
        }
    }

    /** Returns the players' port. */
    int awaitUp() throws IOException {
        return up.join().orElseThrow(() -> new IOException("The cluster did not start; " + name + " has said why."));
    }

    /** Completes when the process has ended, with whether its exit code was 0. */
    synchronized CompletableFuture<Boolean> stop() {
        stopped = true;
        if (process == null) {
            return CompletableFuture.completedFuture(true);
        }
        if (!listening || !closeInput(process)) {
            // On Windows this kills it, but a node that is still starting has nothing to save. Process.destroy would
            // close its output too.
            process.toHandle().destroy();
        }
        return process.onExit().thenApply(ended -> {
            if (ended.exitValue() != 0) {
                log.println("%s has ended with exit code %d.".formatted(name, ended.exitValue()));
            }
            return ended.exitValue() == 0;
        });
    }

    private static boolean closeInput(Process node) {
        try {
            node.getOutputStream().close();
            return true;
        } catch (IOException failure) {
            return false;
        }
    }
}
