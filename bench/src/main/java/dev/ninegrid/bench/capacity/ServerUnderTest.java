package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.LoadPlayer;
import dev.ninegrid.bench.harness.ServerTarget;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One of the compared servers, in a process that is pinned to its cores, and the means to connect players to it. */
final class ServerUnderTest implements AutoCloseable {
    static final List<String> ON_ITS_CORE = List.of("taskset", "-c", "0");

    /** As the manual advises for a busy server. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms512m",
            "-Xmx512m",
            "-Xmn300m",
            "-XX:+UseTransparentHugePages",
            "-XX:ThreadPriorityPolicy=1",
            "-XX:CompilerThreadPriority=7");

    enum ServerKind {
        NINEGRID("Ninegrid"),
        TLS("Ninegrid, TLS"),
        TCP("Ninegrid, frames by TCP"),
        TLS_TCP("Ninegrid, TLS, frames by TCP"),
        NETTY("Bare Netty"),
        COLYSEUS("Colyseus");

        final String title;

        ServerKind(String title) {
            this.title = title;
        }

        boolean isNinegrid() {
            return this != NETTY && this != COLYSEUS;
        }

        boolean hasTls() {
            return this == TLS || this == TLS_TCP;
        }

        static ServerKind named(String typed) {
            return valueOf(typed.toUpperCase(Locale.ROOT).replace('-', '_'));
        }
    }

    /** The project's folder, and an empty one. */
    record BenchFolders(Path root, Path scratch) {}

    /** Counts since the start. A frame is late if the next was due before its sending began. A held frame is one that waited to share a write with the next. */
    record FrameCounts(double frames, double lateFrames, double heldFrames) {}

    /**
     * How a server is started.
     *
     * @param cores as {@code taskset} takes them
     * @param flags further ones for {@code ninegrid server}
     */
    record LaunchOptions(String cores, List<String> flags) {
        static final LaunchOptions ONE_CORE = new LaunchOptions("0", List.of());
    }

    final NinegridBots bots;
    final ServerKind kind;
    final ChildProcess process;
    final ServerTarget target;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final MetricsEndpoint metrics = new MetricsEndpoint();

    ServerUnderTest(ServerKind kind, Workload load, BenchFolders folders, LaunchOptions launch) throws IOException {
        this.kind = kind;
        process = new ChildProcess(
                Stream.of(Stream.of("taskset", "-c", launch.cores()), command(load, folders), launch.flags().stream())
                        .<Object>flatMap(words -> words)
                        .map(String::valueOf)
                        .toList());
        target = ServerTarget.of(process.port(), false);
        bots = new NinegridBots(
                target.port(),
                NinegridBots.OPTIONS.withFramesByUdp(kind != ServerKind.TCP && kind != ServerKind.TLS_TCP));
    }

    private Stream<?> command(Workload load, BenchFolders folders) throws IOException {
        Path data = Files.createTempDirectory(folders.scratch(), "server");
        // Extra JVM options, for example to attach a profiler.
        Stream<String> options =
                Stream.ofNullable(System.getenv("NINEGRID_OPTS")).flatMap(all -> Stream.of(all.split(" +")));
        Stream<String> java =
                Stream.concat(Stream.concat(Stream.of(ChildProcess.tool("java")), JVM_OPTIONS.stream()), options);
        return switch (kind) {
            case COLYSEUS ->
                Stream.of(
                        "env",
                        "NODE_ENV=production",
                        "node",
                        "--max-semi-space-size=64",
                        folders.root().resolve("bench/colyseus/server.js"),
                        load.tiles());
            case NETTY ->
                Stream.concat(
                        java,
                        Stream.of(
                                "-Dslf4j.internal.verbosity=ERROR",
                                "-cp",
                                System.getProperty("java.class.path"),
                                BaselineServer.class.getName()));
            case NINEGRID, TLS, TCP, TLS_TCP ->
                Stream.concat(
                        java,
                        Stream.of(
                                "-jar",
                                folders.root().resolve("launcher/target/ninegrid.jar"),
                                "server",
                                "--port",
                                0,
                                "--data",
                                data,
                                "--map",
                                Files.writeString(data.resolve("town.tmx"), load.tiledMap()),
                                "--metrics-port",
                                metrics.port,
                                "--max-players",
                                100_000,
                                "--max-connections",
                                100_000,
                                "--log-level",
                                "warn",
                                kind.hasTls() ? "--tls" : "--no-tls"));
        };
    }

    LoadPlayer player(String name, RandomWalkBehavior behavior) {
        return switch (kind) {
            case COLYSEUS -> new ColyseusLoadClient(target, http, name, behavior);
            case NETTY -> new BaselineLoadClient(target, behavior);
            case NINEGRID, TLS, TCP, TLS_TCP -> bots.light(name, behavior);
        };
    }

    FrameCounts counts() throws IOException, InterruptedException {
        if (!kind.isNinegrid()) {
            List<Double> counts =
                    Stream.of(process.ask("").split(" ")).map(Double::valueOf).toList();
            return new FrameCounts(counts.get(0), counts.get(1), 0);
        }
        Map<String, Double> totals = metrics.read();
        return new FrameCounts(
                totals.getOrDefault("ninegrid_frames_total", 0.0),
                totals.getOrDefault("ninegrid_late_sends_total", 0.0),
                totals.getOrDefault("ninegrid_held_frames_total", 0.0));
    }

    @Override
    public void close() {
        target.loop().parent().shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        bots.close();
        process.close();
    }
}
