package dev.ninegrid.bench.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts a server on loopback, loads it from a process of low priority, and prints a Markdown table. */
public final class HostingReport implements AutoCloseable {
    private static final Duration CALM = Duration.ofSeconds(10);
    private static final String QUIET_LOGS = "-Dslf4j.internal.verbosity=ERROR";
    private static final int ROUNDS = 3;
    private static final int LARGE_MAP_BYTES = 30_000_000;
    private static final Pattern LIVE_BYTES = Pattern.compile("Total +[0-9]+ +([0-9]+)");
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+([0-9]+)");

    private final Process server;
    private final Process swarm;
    private final Bystander bystander;
    private final String link;

    private HostingReport(String jar, Path data, boolean tls, String... flags) throws IOException {
        link = tls ? "TLS" : "plain";
        server = start(Stream.concat(
                        Stream.of(
                                tool("java"),
                                "-Xms256m",
                                "-Xmx256m",
                                "-jar",
                                jar,
                                "server",
                                "--port",
                                "0",
                                "--data",
                                data.toString(),
                                "--log-level",
                                "warn",
                                "--grace-seconds",
                                "10",
                                tls ? "--tls" : "--no-tls"),
                        Stream.of(flags))
                .toArray(String[]::new));
        String ready = String.valueOf(server.inputReader(UTF_8).readLine());
        int port = Integer.parseInt(ready.substring(ready.lastIndexOf(':') + 1));
        swarm = start(
                "nice",
                "-n",
                "10",
                tool("java"),
                "-XX:+UseSerialGC",
                QUIET_LOGS,
                "-cp",
                System.getProperty("java.class.path"),
                Swarm.class.getName(),
                Integer.toString(port),
                Boolean.toString(tls));
        bystander = new Bystander(BarePlayer.Target.of(port, tls));
    }

    /** Takes the game's jar, and an empty folder. */
    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        String jar = arguments[0];
        Path scratch = Path.of(arguments[1]);
        System.out.println(
                "| Link | Load | Took, s | Frames late by, ms: median | 99% | worst | Missed |\n|---|---|---|---|---|---|---|");
        for (boolean tls : List.of(false, true)) {
            try (var run = new HostingReport(jar, scratch.resolve("storm-" + tls), tls)) {
                run.order("join");
                run.measure("500 bots play", () -> Thread.sleep(CALM.toMillis()));
                for (int round = 1; round <= ROUNDS; round++) {
                    run.measure("All 500 reconnect, round " + round, () -> run.order("storm"));
                }
            }
        }
        Path large = Files.writeString(
                scratch.resolve("large.tmx"),
                "<map orientation='orthogonal' width='99' height='99' tilewidth='8' tileheight='8'/>"
                        + " ".repeat(LARGE_MAP_BYTES));
        try (var run = new HostingReport(jar, scratch.resolve("download"), true, "--map", large.toString())) {
            run.measure("8 clients download 30 MB each", () -> run.order("download"));
        }
        var memory = new ArrayList<String>();
        try (var run = new HostingReport(jar, scratch.resolve("stuck"), true)) {
            for (int round = 1; round <= 2 * ROUNDS; round++) {
                run.measure("100 clients stop reading and are dropped, round " + round, () -> run.order("stick"));
                memory.add(run.memory());
            }
        }
        System.out.println("\nLive heap / resident size after each of those rounds, MB: " + String.join(", ", memory));
    }

    private void measure(String load, Load work) throws IOException, InterruptedException {
        Thread.sleep(Duration.ofSeconds(3).toMillis());
        var unused = bystander.takeLateness();
        long start = System.nanoTime();
        work.run();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f | %s |%n",
                link,
                load,
                (System.nanoTime() - start) / 1e9,
                bystander.takeLateness());
    }

    private void order(String order) throws IOException {
        swarm.outputWriter(UTF_8).append(order).append('\n').flush();
        String answer = swarm.inputReader(UTF_8).readLine();
        if (!"done".equals(answer)) {
            throw new IOException("The swarm failed: " + answer);
        }
    }

    private String memory() throws IOException {
        String histogram = new String(
                start(tool("jcmd"), Long.toString(server.pid()), "GC.class_histogram")
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
        String status = Files.readString(Path.of("/proc", Long.toString(server.pid()), "status"));
        return String.format(
                Locale.ROOT, "%.1f / %.0f", numberIn(histogram, LIVE_BYTES) / 1e6, numberIn(status, RESIDENT) / 1e3);
    }

    private static long numberIn(String text, Pattern pattern) {
        return Long.parseLong(
                pattern.matcher(text).results().findFirst().orElseThrow().group(1));
    }

    private static Process start(String... command) throws IOException {
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    @Override
    public void close() {
        swarm.destroyForcibly().onExit().join();
        server.destroy();
        server.onExit().join();
    }

    private interface Load {
        void run() throws IOException, InterruptedException;
    }
}
