package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.LoadBehavior;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.world.FrameRate;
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

/**
 * Measures a cluster's overhead compared with one process, and how long its outages last. No process is pinned to a
 * core.
 */
public final class ClusterReport {
    private static final String COORDINATOR = "realm,chat";
    private static final String GATE = "gate";
    private static final String ZONE = "zone";
    private static final Duration WARM_UP = Duration.ofSeconds(60);
    private static final Duration MEASURED = Duration.ofSeconds(30);
    private static final int FEW = 300;
    private static final int MANY = 1_200;

    private final ServerUnderTest.BenchFolders folders;
    private final SplittableRandom random = new SplittableRandom(1);
    private int named;

    private ClusterReport(ServerUnderTest.BenchFolders folders) {
        this.folders = folders;
    }

    /** Takes the project's folder and an empty one. */
    public static void main(String[] arguments) throws Exception {
        var report = new ClusterReport(new ServerUnderTest.BenchFolders(Path.of(arguments[0]), Path.of(arguments[1])));
        System.out.println("""
            | Town of | Processes | Click to command, ms: median | 99% | % of a core: gate | zone | coordinator | its own thread | Inner kB/s: zone | gate |
            |---|---|---|---|---|---|---|---|---|---|""");
        report.town(FEW);
        report.town(FEW, COORDINATOR, GATE, ZONE);
        report.town(MANY, COORDINATOR, GATE, ZONE);
        report.viewers();
        report.faults();
        System.exit(0);
    }

    private void town(int players, String... roles) throws IOException, InterruptedException {
        Workload load = Workload.town(players);
        try (var deployment = new LocalDeployment(load, folders, roles)) {
            var measurements = new TrialMeasurements();
            join(deployment, players, () -> new RandomWalkBehavior(load.bounds(), random.split(), measurements, true));
            Thread.sleep(WARM_UP.toMillis());
            measurements.reset();
            List<ResourceUsage> usage =
                    measure(deployment, MEASURED, roles.length == 0 ? List.of("") : List.of(GATE, ZONE, COORDINATOR));
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %d | %.1f | %.0f | %s |%n",
                    players,
                    usage.size(),
                    measurements.commandMillis(50),
                    measurements.commandMillis(99),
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
        Workload load = Workload.crowd(50);
        try (var deployment = new LocalDeployment(load, folders, COORDINATOR, GATE, ZONE)) {
            var measurements = new TrialMeasurements();
            join(
                    deployment,
                    load.players(),
                    () -> new RandomWalkBehavior(load.bounds(), random.split(), measurements, false));
            int watching = 0;
            for (int more : new int[] {0, 200, 800}) {
                join(deployment, more, Watcher::new);
                watching += more;
                Thread.sleep(5_000);
                long bytes = deployment.bots.payloadBytes();
                Duration length = MEASURED.dividedBy(2);
                ResourceUsage zone = measure(deployment, length, List.of(ZONE)).get(0);
                System.out.printf(
                        Locale.ROOT,
                        "| %d | %d | %.1f | %.0f |%n",
                        load.players(),
                        watching,
                        zone.kilobytes(),
                        (deployment.bots.payloadBytes() - bytes) / (double) length.toMillis());
            }
        }
    }

    private record Watcher() implements LoadBehavior {
        @Override
        public long millisToNextClick() {
            return Duration.ofDays(1).toMillis();
        }

        @Override
        public Position nextGoal() {
            return new Position(0, 0);
        }
    }

    private void faults() throws IOException, InterruptedException {
        System.out.println("\n| Under " + FEW + " players | A player's longest wait for a frame, s |\n|---|---|");
        Workload load = Workload.town(FEW);
        try (var deployment = new LocalDeployment(load, folders, COORDINATOR, GATE, ZONE);
                var connector = new Connector(1)) {
            var longestNanos = new LongAccumulator(Math::max, 0);
            var lastNanos = new AtomicLong();
            var frames = new Semaphore(0);
            connector.connect(
                    new ServerAddress("127.0.0.1", deployment.port),
                    Login.guest("Timer"),
                    ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY),
                    event -> {
                        if (event instanceof ClientEvent.Played) {
                            long now = System.nanoTime();
                            longestNanos.accumulate(now - lastNanos.getAndSet(now));
                            frames.release();
                        }
                    });
            join(
                    deployment,
                    FEW,
                    () -> new RandomWalkBehavior(load.bounds(), random.split(), new TrialMeasurements(), false));
            for (String fault : List.of("zone drained", "zone killed", "gate killed")) {
                String role = fault.substring(0, fault.indexOf(' '));
                ChildProcess victim = deployment.node(role).process();
                deployment.start(role);
                Thread.sleep(5_000);
                longestNanos.reset();
                (fault.endsWith("drained") ? (Runnable) victim::close : (Runnable) victim::kill).run();
                frames.drainPermits();
                frames.acquire(2 * FrameRate.PER_SECOND);
                System.out.printf(
                        Locale.ROOT,
                        "| Its %s | %.1f |%n",
                        fault.replace(" ", "'s node is "),
                        longestNanos.get() / 1e9);
            }
        }
    }

    private void join(LocalDeployment deployment, int count, Supplier<LoadBehavior> behavior) {
        for (int joined = 0; joined < count; joined += 10) {
            Stream.generate(() -> deployment
                            .bots
                            .light("Bot " + named++, behavior.get())
                            .join())
                    .limit(10)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /**
     * CPU use in percent of a core, by the process and by its port's thread, and the bytes sent to other nodes in each
     * second.
     */
    private record ResourceUsage(double percent, double portPercent, double kilobytes) {}

    private static List<ResourceUsage> measure(LocalDeployment deployment, Duration length, List<String> roles)
            throws IOException, InterruptedException {
        List<ResourceUsage> before = totals(deployment, roles);
        Thread.sleep(length.toMillis());
        List<ResourceUsage> after = totals(deployment, roles);
        return IntStream.range(0, roles.size())
                .mapToObj(index -> new ResourceUsage(
                        (after.get(index).percent() - before.get(index).percent()) / length.toSeconds(),
                        (after.get(index).portPercent() - before.get(index).portPercent()) / length.toSeconds(),
                        (after.get(index).kilobytes() - before.get(index).kilobytes()) / length.toSeconds()))
                .toList();
    }

    private static List<ResourceUsage> totals(LocalDeployment deployment, List<String> roles)
            throws IOException, InterruptedException {
        var totals = new ArrayList<ResourceUsage>();
        for (String role : roles) {
            LocalDeployment.RunningNode node = deployment.node(role);
            totals.add(new ResourceUsage(
                    node.process().cpu().toMillis() / 10.0,
                    node.process().cpuOfThreads("gate-.*").toMillis() / 10.0,
                    node.metrics().read().getOrDefault("ninegrid_cluster_sent_bytes_total", 0.0) / 1e3));
        }
        return totals;
    }
}
