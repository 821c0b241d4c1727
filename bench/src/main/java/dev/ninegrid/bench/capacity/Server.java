package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.rig.BarePlayer;
import dev.ninegrid.bench.rig.Child;
import dev.ninegrid.bench.rig.Puppet;
import dev.ninegrid.bench.rig.Target;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One of the contestants, running on core 0. */
final class Server implements AutoCloseable {
    static final List<String> ON_ITS_CORE = List.of("taskset", "-c", "0");

    /** As the manual advises for a busy server. */
    private static final List<String> MEMORY =
            List.of("-Xms512m", "-Xmx512m", "-Xmn300m", "-XX:+UseTransparentHugePages");

    enum Kind {
        NINEGRID("Ninegrid"),
        TLS("Ninegrid, TLS"),
        NETTY("Bare Netty"),
        COLYSEUS("Colyseus");

        final String title;

        Kind(String title) {
            this.title = title;
        }

        boolean isNinegrid() {
            return this == NINEGRID || this == TLS;
        }
    }

    /** The project's folder, and an empty one. */
    record Folders(Path root, Path scratch) {}

    /** Counts since the start. A frame is late if the next was due before its sending began. A held frame is one that waited to share a write with the next. */
    record Counts(double frames, double lateFrames, double heldFrames) {}

    final Kind kind;
    final Child process;
    final Target target;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Metrics metrics = new Metrics();

    Server(Kind kind, Load load, Folders folders) throws IOException {
        this.kind = kind;
        process = new Child(
                Stream.concat(ON_ITS_CORE.stream(), command(load, folders).map(String::valueOf))
                        .toList());
        target = Target.of(process.port(), kind == Kind.TLS);
    }

    private Stream<?> command(Load load, Folders folders) throws IOException {
        Path data = Files.createTempDirectory(folders.scratch(), "server");
        // So that a profiler can be asked for.
        Stream<String> options =
                Stream.ofNullable(System.getenv("NINEGRID_OPTS")).flatMap(all -> Stream.of(all.split(" +")));
        Stream<String> java = Stream.concat(Stream.concat(Stream.of(Child.tool("java")), MEMORY.stream()), options);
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
                                BareServer.class.getName()));
            case NINEGRID, TLS ->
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
                                kind == Kind.TLS ? "--tls" : "--no-tls"));
        };
    }

    Puppet puppet(String name, Stroller habits) {
        return switch (kind) {
            case COLYSEUS -> new ColyseusPlayer(target, http, name, habits);
            case NETTY -> new BareReader(target, habits);
            case NINEGRID, TLS -> new BarePlayer(target, name, "", habits);
        };
    }

    Counts counts() throws IOException, InterruptedException {
        if (!kind.isNinegrid()) {
            List<Double> counts =
                    Stream.of(process.ask("").split(" ")).map(Double::valueOf).toList();
            return new Counts(counts.get(0), counts.get(1), 0);
        }
        Map<String, Double> totals = metrics.read();
        return new Counts(
                totals.getOrDefault("ninegrid_frames_total", 0.0),
                totals.getOrDefault("ninegrid_late_sends_total", 0.0),
                totals.getOrDefault("ninegrid_held_frames_total", 0.0));
    }

    @Override
    public void close() {
        target.loop().parent().shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        process.close();
    }
}
