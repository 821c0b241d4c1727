package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadClient;
import dev.ninegrid.bench.harness.LoadPlayer;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.launcher.bots.GeneratorMonitor;
import dev.ninegrid.world.FrameRate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fresh server, and the players on it. */
final class Trial implements AutoCloseable {
    private static final int VERIFIERS = 50;
    private static final int CLIENTS_FOR_EACH_TIMER = 16;
    private static final int JOINING_AT_ONCE = 20;

    /** The JIT compiler shares the server's core, and takes a third of it for the first half minute. */
    static final Duration WARM_UP = Duration.ofSeconds(35);

    /** With fewer players, the JIT compiler needs longer to find the hot code. */
    private static final Duration LONG_WARM_UP = Duration.ofSeconds(90);

    private static final int FEW_PLAYERS = 1_000;
    private static final Duration JOIN_PATIENCE = Duration.ofSeconds(30);

    /** A busy load generator falls behind while thousands of sockets are listed on its core, and needs time to catch up. */
    private static final Duration RECOVERY_FROM_LISTING = Duration.ofSeconds(4);

    final ServerUnderTest server;
    private final Workload load;
    final TrialMeasurements measurements = new TrialMeasurements();
    private final VerifyingClients verifiers;
    private final GeneratorMonitor generator;
    private final Deque<LoadPlayer> clients = new ArrayDeque<>();

    /** Colyseus sends extra bytes to the clients that time its frames, so their traffic is not counted. */
    private final Set<LoadClient> timingPeers = new HashSet<>();

    private final SplittableRandom random = new SplittableRandom(1);
    private int wanted;
    private int named;
    private String refusal = "";

    Trial(ServerUnderTest.ServerKind kind, Workload load, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        this(kind, load, folders, ServerUnderTest.LaunchOptions.ONE_CORE);
    }

    Trial(
            ServerUnderTest.ServerKind kind,
            Workload load,
            ServerUnderTest.BenchFolders folders,
            ServerUnderTest.LaunchOptions launch)
            throws IOException, InterruptedException {
        this.load = load;
        wanted = load.players();
        server = new ServerUnderTest(kind, load, folders, launch);
        verifiers = server.bots.verifiers;
        generator = new GeneratorMonitor(kind.isNinegrid() ? server.bots.threads() : List.of(server.target.loop()));
        // The first reading loads classes, which makes the compiler start over. That must not fall in the measurement.
        var unused = server.counts();
    }

    static Duration warmUpFor(int players) {
        return players < FEW_PLAYERS ? LONG_WARM_UP : WARM_UP;
    }

    private RandomWalkBehavior walker(boolean timesFrames) {
        return new RandomWalkBehavior(load.bounds(), random.split(), measurements, timesFrames);
    }

    int players() {
        return clients.size() + verifiers.size();
    }

    /** The reason for the latest refused join. */
    String refusal() {
        return refusal;
    }

    /** Waits until the fresh server is idle, joins all players, and lets it warm up. */
    void fill(Duration warmUp) throws InterruptedException {
        // A JVM is still compiling the code of its start.
        for (Duration before = Duration.ofDays(-1);
                server.process.cpu().minus(before).toMillis() > 100;
                Thread.sleep(500)) {
            before = server.process.cpu();
        }
        join(1);
        Thread.sleep(1_000);
        while (server.kind.isNinegrid() && verifiers.size() < Math.min(VERIFIERS, wanted - 1)) {
            verifiers.add(walker(false));
        }
        joinAll(JOIN_PATIENCE, warmUp);
    }

    /** Adds or removes players on the same map, and replaces any that were dropped. */
    void resize(int players, Duration settle) throws InterruptedException {
        wanted = players;
        boolean anyDropped = clients.removeIf(client -> !client.isConnected());
        if (anyDropped || players != players()) {
            dismiss(players() - players, true);
            joinAll(settle.multipliedBy(2), settle);
        }
    }

    /** Refused players retry, until few have got in for a while. */
    private void joinAll(Duration patience, Duration warmUp) throws InterruptedException {
        int mark = players();
        for (long progress = System.nanoTime();
                players() < wanted && System.nanoTime() - progress < patience.toNanos(); ) {
            if (join(Math.min(JOINING_AT_ONCE, wanted - players())) == 0) {
                Thread.sleep(500);
            }
            if (players() >= mark + JOINING_AT_ONCE) {
                mark = players();
                progress = System.nanoTime();
            }
        }
        if (players() == wanted) {
            Thread.sleep(warmUp.toMillis());
        }
    }

    /** A player who has yet to join, and then be {@linkplain #add added}. */
    LoadPlayer newPlayer() {
        boolean timesFrames = server.kind.isNinegrid() || named % CLIENTS_FOR_EACH_TIMER == 0;
        LoadPlayer player = server.player("Bot " + named++, walker(timesFrames));
        if (timesFrames && player instanceof LoadClient peer) {
            timingPeers.add(peer);
        }
        return player;
    }

    void add(LoadPlayer joined) {
        clients.add(joined);
    }

    /** Starts this many joins at once, and returns how many succeeded. */
    int join(int count) {
        int before = clients.size();
        List<LoadPlayer> comers = Stream.generate(this::newPlayer).limit(count).toList();
        List<CompletableFuture<?>> joins = comers.stream()
                .<CompletableFuture<?>>map(comer -> comer.join().orTimeout(JOIN_PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .toList();
        for (int index = 0; index < count; index++) {
            try {
                joins.get(index).join();
                clients.add(comers.get(index));
            } catch (CompletionException failure) {
                refusal = String.valueOf(failure.getCause());
            }
        }
        return clients.size() - before;
    }

    /** Removes the oldest players, by logging them out or by dropping their connections. */
    void dismiss(int count, boolean loggingOut) {
        for (int gone = 0; gone < count; gone++) {
            LoadPlayer client = clients.remove();
            if (loggingOut) {
                client.logOut();
            } else {
                client.cut();
            }
        }
    }

    interface TrialActivity {
        void run() throws IOException, InterruptedException;
    }

    /** Ends early if the server is clearly overloaded. */
    TrialResult measure(Duration length) throws IOException, InterruptedException {
        return measure(wanted, () -> {
            for (long second = 0;
                    second < length.toSeconds()
                            && (second < 5 || (players() == wanted && measurements.lateMillis(80) < 100));
                    second++) {
                Thread.sleep(1_000);
            }
        });
    }

    TrialResult measure(int expected, TrialActivity activity) throws IOException, InterruptedException {
        // Listing the sockets takes CPU from the load, so it is done outside the measurement.
        TcpTraffic tcpBefore = TcpTraffic.from(server.target.port());
        Thread.sleep(clients.isEmpty() ? 0 : RECOVERY_FROM_LISTING.toMillis());
        ServerUnderTest.FrameCounts first = server.counts();
        Duration serverCpu = server.process.cpu();
        long[] stolenBefore = stolenNanos();
        long checksums = verifiers.total(ClientStats::checksumsVerified);
        long udpBefore = server.bots.udpBytes();
        measurements.reset();
        generator.reset();
        long start = System.nanoTime();
        activity.run();
        double nanos = (double) (System.nanoTime() - start);
        double udpBytesPerSecond = (server.bots.udpBytes() - udpBefore) * 1e9 / nanos / Math.max(1, clients.size());
        double lateMillis = measurements.lateMillis(99);
        double commandMillis = measurements.commandMillis(99);
        double serverCore = server.process.cpu().minus(serverCpu).toNanos() / nanos;
        GeneratorMonitor.GeneratorLoad generatorLoad = generator.load();
        long[] stolenAfter = stolenNanos();
        ServerUnderTest.FrameCounts last = server.counts();
        Set<Integer> uncounted = timingPeers.stream()
                .filter(LoadClient::isConnected)
                .map(LoadClient::localPort)
                .collect(Collectors.toSet());
        double tcpBytesPerSecond = TcpTraffic.from(server.target.port()).bytesPerSecondSince(tcpBefore, uncounted);
        double frames = last.frames() - first.frames();
        double due = Math.max(frames, Math.floor(nanos / FrameRate.PERIOD.toNanos()));
        return new TrialResult(
                server.kind.title,
                new Workload(players(), load.crowd()).toString(),
                players(),
                Math.round(nanos / 1e9),
                expected
                        - (int) clients.stream().filter(LoadPlayer::isConnected).count()
                        - verifiers.size()
                        + verifiers.lost(),
                (frames - (last.lateFrames() - first.lateFrames())) / due,
                lateMillis,
                serverCore,
                generatorLoad.cpuShare(),
                generatorLoad.lagMsP99(),
                Math.max(stolenAfter[0] - stolenBefore[0], stolenAfter[1] - stolenBefore[1]) / nanos,
                serverCore * FrameRate.PERIOD.toNanos() / 1e3 / players(),
                1 / (1 - (last.heldFrames() - first.heldFrames()) / (frames * players())),
                Math.round(tcpBytesPerSecond + udpBytesPerSecond),
                commandMillis,
                verifiers.othersInView(),
                verifiers.total(ClientStats::checksumsVerified) - checksums,
                verifiers.total(ClientStats::desyncs));
    }

    /** The steal time of cores 0 and 1. Linux counts it in hundredths of a second. */
    private static long[] stolenNanos() throws IOException {
        return Files.readAllLines(Path.of("/proc/stat")).subList(1, 3).stream()
                .mapToLong(line -> 10_000_000 * Long.parseLong(line.split(" ", -1)[8]))
                .toArray();
    }

    @Override
    public void close() {
        server.close();
    }
}
