package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.rig.BarePlayer;
import dev.ninegrid.bench.rig.Child;
import dev.ninegrid.bench.rig.Habits;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a cluster costs beside one process, and how long its faults last. Nothing is pinned. */
public final class ClusterReport {
    private static final String HEAD = "realm,chat";
    private static final String GATE = "gate";
    private static final String ZONE = "zone";
    private static final Duration WARM_UP = Duration.ofSeconds(60);
    private static final Duration MEASURED = Duration.ofSeconds(30);
    private static final int FEW = 300;
    private static final int MANY = 1_200;

    private final Server.Folders folders;
    private final SplittableRandom random = new SplittableRandom(1);
    private int named;

    private ClusterReport(Server.Folders folders) {
        this.folders = folders;
    }

    /** Takes the project's folder and an empty one. */
    public static void main(String[] arguments) throws Exception {
        var report = new ClusterReport(new Server.Folders(Path.of(arguments[0]), Path.of(arguments[1])));
        System.out.println("""
            | Town of | Processes | Click to command, ms: median | 99% | % of a core: gate | zone | head | its own thread | Inner kB/s: zone | gate |
            |---|---|---|---|---|---|---|---|---|---|""");
        report.town(FEW);
        report.town(FEW, HEAD, GATE, ZONE);
        report.town(MANY, HEAD, GATE, ZONE);
        report.viewers();
        report.faults();
        System.exit(0);
    }

    private void town(int players, String... roles) throws IOException, InterruptedException {
        Load load = Load.town(players);
        try (var site = new Site(load, folders, roles)) {
            var gauges = new Gauges();
            // All time their clicks where that leaves the two cores room.
            join(
                    site,
                    players,
                    () -> new Stroller(load.bounds(), random.split(), gauges, named % (players / FEW) == 0));
            Thread.sleep(WARM_UP.toMillis());
            gauges.reset();
            List<Usage> usage = measure(site, MEASURED, roles.length == 0 ? List.of("") : List.of(GATE, ZONE, HEAD));
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %d | %.1f | %.0f | %s |%n",
                    players,
                    usage.size(),
                    gauges.commandMillis(50),
                    gauges.commandMillis(99),
                    roles.length == 0
                            ? String.format(
                                    Locale.ROOT,
                                    "%.0f in all | | | | |",
                                    usage.get(0).percent())
                            : String.format(
                                    Locale.ROOT,
                                    "%.0f | %.0f | %.0f | %.1f | %.1f | %.1f",
                                    usage.get(0).percent(),
                                    usage.get(1).percent(),
                                    usage.get(2).percent(),
                                    usage.get(2).portPercent(),
                                    usage.get(1).kilobytes(),
                                    usage.get(0).kilobytes()));
        }
    }

    private void viewers() throws IOException, InterruptedException {
        System.out.println(
                "\n| In one cell: walking | watching | The zone's inner kB/s | The gate's outer kB/s |\n|---|---|---|---|");
        Load load = Load.crowd(50);
        try (var site = new Site(load, folders, HEAD, GATE, ZONE)) {
            var gauges = new Gauges();
            join(site, load.players(), () -> new Stroller(load.bounds(), random.split(), gauges, false));
            int watching = 0;
            for (int more : new int[] {0, 200, 800}) {
                join(site, more, () -> new Watcher(gauges));
                watching += more;
                Thread.sleep(5_000);
                gauges.reset();
                Duration length = MEASURED.dividedBy(2);
                Usage zone = measure(site, length, List.of(ZONE)).get(0);
                System.out.printf(
                        Locale.ROOT,
                        "| %d | %d | %.1f | %.0f |%n",
                        load.players(),
                        watching,
                        zone.kilobytes(),
                        gauges.bytes.sum() / (double) length.toMillis());
            }
        }
    }

    private record Watcher(Gauges gauges) implements Habits {
        @Override
        public long millisToNextClick() {
            return Duration.ofDays(1).toMillis();
        }

        @Override
        public Position nextGoal() {
            return new Position(0, 0);
        }

        @Override
        public void gotBytes(int count) {
            gauges.bytes.add(count);
        }
    }

    private void faults() throws IOException, InterruptedException {
        System.out.println("\n| Under " + FEW + " players | A player's longest wait for a frame, s |\n|---|---|");
        Load load = Load.town(FEW);
        try (var site = new Site(load, folders, HEAD, GATE, ZONE);
                var connector = new Connector(1)) {
            var longestNanos = new LongAccumulator(Math::max, 0);
            var lastNanos = new AtomicLong();
            var frames = new Semaphore(0);
            connector.connect(
                    new ServerAddress("127.0.0.1", site.target.port()),
                    Login.guest("Timer"),
                    ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY),
                    event -> {
                        if (event instanceof ClientEvent.Played) {
                            long now = System.nanoTime();
                            longestNanos.accumulate(now - lastNanos.getAndSet(now));
                            frames.release();
                        }
                    });
            join(site, FEW, () -> new Stroller(load.bounds(), random.split(), new Gauges(), false));
            for (String fault : List.of("zone drained", "zone killed", "gate killed")) {
                String role = fault.substring(0, fault.indexOf(' '));
                Child victim = site.node(role).process();
                site.start(role);
                Thread.sleep(5_000);
                longestNanos.reset();
                (fault.endsWith("drained") ? (Runnable) victim::close : (Runnable) victim::kill).run();
                frames.drainPermits();
                frames.acquire(2 * Frames.PER_SECOND);
                System.out.printf(
                        Locale.ROOT,
                        "| Its %s | %.1f |%n",
                        fault.replace(" ", "'s node is "),
                        longestNanos.get() / 1e9);
            }
        }
    }

    private void join(Site site, int count, Supplier<Habits> habits) {
        for (int joined = 0; joined < count; joined += 10) {
            Stream.generate(() -> new BarePlayer(site.target, "Bot " + named++, "", habits.get()).join())
                    .limit(10)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /** Of a core, by the process and by its port's thread, and sent to other nodes in each second. */
    private record Usage(double percent, double portPercent, double kilobytes) {}

    private static List<Usage> measure(Site site, Duration length, List<String> roles)
            throws IOException, InterruptedException {
        List<Usage> before = totals(site, roles);
        Thread.sleep(length.toMillis());
        List<Usage> after = totals(site, roles);
        return IntStream.range(0, roles.size())
                .mapToObj(index -> new Usage(
                        (after.get(index).percent() - before.get(index).percent()) / length.toSeconds(),
                        (after.get(index).portPercent() - before.get(index).portPercent()) / length.toSeconds(),
                        (after.get(index).kilobytes() - before.get(index).kilobytes()) / length.toSeconds()))
                .toList();
    }

    private static List<Usage> totals(Site site, List<String> roles) throws IOException, InterruptedException {
        var totals = new ArrayList<Usage>();
        for (String role : roles) {
            Site.Running node = site.node(role);
            totals.add(new Usage(
                    node.process().cpu().toMillis() / 10.0,
                    node.process().cpuOfThreads("gate-.*").toMillis() / 10.0,
                    node.metrics().read().getOrDefault("ninegrid_cluster_sent_bytes_total", 0.0) / 1e3));
        }
        return totals;
    }
}
