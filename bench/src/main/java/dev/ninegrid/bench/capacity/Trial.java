package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadClient;
import dev.ninegrid.bench.harness.NinegridLoadClient;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.world.FrameRate;
import io.netty.channel.Channel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A fresh server, and the players on it. */
final class Trial implements AutoCloseable {
    private static final int VERIFIERS = 50;
    private static final int CLIENTS_FOR_EACH_TIMER = 16;
    private static final int JOINING_AT_ONCE = 20;

    /** The JIT compiler shares the server's core, and takes a third of it for the first half minute. */
    static final Duration WARM_UP = Duration.ofSeconds(35);

    private static final Duration JOIN_PATIENCE = Duration.ofSeconds(30);

    final ServerUnderTest server;
    private final Workload load;
    final TrialMeasurements measurements = new TrialMeasurements();
    private final VerifyingClients verifiers = new VerifyingClients();
    private final Deque<LoadClient> clients = new ArrayDeque<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private int named;
    private String refusal = "";

    Trial(ServerUnderTest.ServerKind kind, Workload load, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        this.load = load;
        server = new ServerUnderTest(kind, load, folders);
        // The first reading loads classes, which makes the compiler start over. That must not fall in the measurement.
        var unused = server.counts();
        // Ninegrid builds an index of its paths when it starts.
        for (Duration before = Duration.ofDays(-1);
                server.process.cpu().minus(before).toMillis() > 100;
                Thread.sleep(500)) {
            before = server.process.cpu();
        }
        join(1);
        Thread.sleep(1_000);
        while (kind.isNinegrid() && verifiers.size() < VERIFIERS) {
            verifiers.add(server.target, walker(false));
        }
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

    /** Joins all players. Refused ones retry, until nobody has got in for a while. */
    void fill(Duration warmUp) throws InterruptedException {
        for (long progress = System.nanoTime();
                players() < load.players() && System.nanoTime() - progress < JOIN_PATIENCE.toNanos(); ) {
            if (join(Math.min(JOINING_AT_ONCE, load.players() - players())) > 0) {
                progress = System.nanoTime();
            } else {
                Thread.sleep(500);
            }
        }
        if (players() == load.players()) {
            Thread.sleep(warmUp.toMillis());
        }
    }

    /** Starts this many joins at once, and returns how many succeeded. */
    int join(int count) {
        int before = clients.size();
        List<LoadClient> comers = Stream.generate(
                        () -> server.loadClient("Bot " + named, walker(named++ % CLIENTS_FOR_EACH_TIMER == 0)))
                .limit(count)
                .toList();
        List<CompletableFuture<Channel>> joins = comers.stream()
                .map(comer -> comer.join().orTimeout(JOIN_PATIENCE.toSeconds(), TimeUnit.SECONDS))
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
            LoadClient client = clients.remove();
            if (loggingOut && client instanceof NinegridLoadClient player) {
                player.logOut();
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
        return measure(load.players(), () -> {
            for (long second = 0;
                    second < length.toSeconds()
                            && (second < 5 || (players() == load.players() && measurements.lateMillis(80) < 100));
                    second++) {
                Thread.sleep(1_000);
            }
        });
    }

    TrialResult measure(int expected, TrialActivity activity) throws IOException, InterruptedException {
        ServerUnderTest.FrameCounts first = server.counts();
        Duration serverCpu = server.process.cpu();
        Duration loadCpu = ownCpu();
        long[] stolenBefore = stolenNanos();
        long checksums = verifiers.total(ClientStats::checksumsVerified);
        measurements.reset();
        long start = System.nanoTime();
        activity.run();
        double nanos = (double) (System.nanoTime() - start);
        long bytes = measurements.bytes.sum();
        double serverCore = server.process.cpu().minus(serverCpu).toNanos() / nanos;
        double loadCore = ownCpu().minus(loadCpu).toNanos() / nanos;
        long[] stolenAfter = stolenNanos();
        ServerUnderTest.FrameCounts last = server.counts();
        double frames = last.frames() - first.frames();
        double due = Math.max(frames, Math.floor(nanos / FrameRate.PERIOD.toNanos()));
        return new TrialResult(
                server.kind.title,
                new Workload(players(), load.crowd()).toString(),
                players(),
                Math.round(nanos / 1e9),
                expected
                        - (int) clients.stream().filter(LoadClient::isConnected).count()
                        - verifiers.size()
                        + verifiers.lost(),
                (frames - (last.lateFrames() - first.lateFrames())) / due,
                measurements.lateMillis(99),
                serverCore,
                loadCore,
                Math.max(stolenAfter[0] - stolenBefore[0], stolenAfter[1] - stolenBefore[1]) / nanos,
                serverCore * FrameRate.PERIOD.toNanos() / 1e3 / players(),
                1 / (1 - (last.heldFrames() - first.heldFrames()) / (frames * players())),
                Math.round(bytes / (nanos / 1e9) / (clients.size() * (1 - 1.0 / CLIENTS_FOR_EACH_TIMER))),
                measurements.commandMillis(99),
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

    private static Duration ownCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() {
        verifiers.close();
        server.close();
    }
}
