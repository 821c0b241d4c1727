package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.ServerTarget;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Starts a server on loopback, loads it from a process of low priority, and prints a Markdown table. */
public final class HostingReport implements AutoCloseable {
    private static final Duration CALM = Duration.ofSeconds(10);

    private static final int ROUNDS = 3;
    private static final int LARGE_MAP_BYTES = 30_000_000;

    private final ChildProcess server;
    private final ChildProcess swarm;
    private final FrameLatenessObserver observer;
    private final String link;

    private HostingReport(String jar, Path data, boolean tls, String... flags) throws IOException {
        link = tls ? "TLS" : "plain";
        server = ChildProcess.service(
                jar,
                "256m",
                "server",
                data,
                Stream.concat(Stream.of("--grace-seconds", "10", tls ? "--tls" : "--no-tls"), Stream.of(flags))
                        .toArray(String[]::new));
        int port = server.port();
        swarm = ChildProcess.load(HostingLoadProcess.class, 10, port, tls);
        observer = new FrameLatenessObserver(ServerTarget.of(port, tls));
    }

    /** Takes the game's jar, and an empty folder. */
    public static void main(String[] arguments) throws Exception {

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
        Path large = writeLargeMap(scratch);
        try (var run = new HostingReport(jar, scratch.resolve("download"), true, "--map", large.toString())) {
            run.measure("8 clients download 30 MB each", () -> run.order("download"));
        }
        var memory = new ArrayList<String>();
        try (var run = new HostingReport(jar, scratch.resolve("stuck"), true)) {
            for (int round = 1; round <= 2 * ROUNDS; round++) {
                run.measure("100 clients stop reading and are dropped, round " + round, () -> run.order("stick"));
                memory.add(run.server.memory());
            }
        }
        System.out.println("\nLive heap / resident size after each of those rounds, MB: " + String.join(", ", memory));
    }

    /** Its image is noise, which PNG cannot shrink. */
    private static Path writeLargeMap(Path folder) throws IOException {
        int side = (int) Math.sqrt((double) LARGE_MAP_BYTES / Integer.BYTES);
        var noise = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        noise.setRGB(0, 0, side, side, new Random(1).ints((long) side * side).toArray(), 0, side);
        ImageIO.write(noise, "png", folder.resolve("noise.png").toFile());
        return Files.writeString(
                folder.resolve("large.tmx"),
                "<map orientation='orthogonal' width='99' height='99' tilewidth='8' tileheight='8'>"
                        + "<properties><property name='walls' value='none'/></properties>"
                        + "<imagelayer><image source='noise.png'/></imagelayer></map>");
    }

    private void measure(String load, LoadDriver work) throws IOException, InterruptedException {
        Thread.sleep(Duration.ofSeconds(3).toMillis());
        var unused = observer.takeLateness();
        long start = System.nanoTime();
        work.run();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f | %s |%n",
                link,
                load,
                (System.nanoTime() - start) / 1e9,
                observer.takeLateness());
    }

    private void order(String order) throws IOException {
        String answer = swarm.ask(order);
        if (!"done".equals(answer)) {
            throw new IOException("The swarm failed: " + answer);
        }
    }

    @Override
    public void close() {
        swarm.close();
        server.close();
    }

    private interface LoadDriver {
        void run() throws IOException, InterruptedException;
    }
}
