package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.rig.BarePlayer;
import dev.ninegrid.bench.rig.Puppet;
import dev.ninegrid.client.ClientStats;
import dev.ninegrid.world.Frames;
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
    private static final int PUPPETS_FOR_EACH_TIMER = 16;
    private static final int JOINING_AT_ONCE = 20;

    /** The compiler shares the core, and takes a third of it for the first half minute. */
    static final Duration WARM_UP = Duration.ofSeconds(35);

    private static final Duration JOIN_PATIENCE = Duration.ofSeconds(30);

    final Server server;
    private final Load load;
    final Gauges gauges = new Gauges();
    private final Verifiers verifiers = new Verifiers();
    private final Deque<Puppet> puppets = new ArrayDeque<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private int named;
    private String refusal = "";

    Trial(Server.Kind kind, Load load, Server.Folders folders) throws IOException, InterruptedException {
        this.load = load;
        server = new Server(kind, load, folders);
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
            verifiers.add(server.target, stroller(false));
        }
    }

    private Stroller stroller(boolean timesFrames) {
        return new Stroller(load.bounds(), random.split(), gauges, timesFrames);
    }

    int players() {
        return puppets.size() + verifiers.size();
    }

    /** Why the last one who could not join could not. */
    String refusal() {
        return refusal;
    }

    /** Those who are turned away try again, until nobody has got in for a while. */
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

    /** So many try at once. Returns how many got in. */
    int join(int count) {
        int before = puppets.size();
        List<Puppet> comers = Stream.generate(
                        () -> server.puppet("Bot " + named, stroller(named++ % PUPPETS_FOR_EACH_TIMER == 0)))
                .limit(count)
                .toList();
        List<CompletableFuture<Channel>> joins = comers.stream()
                .map(comer -> comer.join().orTimeout(JOIN_PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .toList();
        for (int index = 0; index < count; index++) {
            try {
                joins.get(index).join();
                puppets.add(comers.get(index));
            } catch (CompletionException failure) {
                refusal = String.valueOf(failure.getCause());
            }
        }
        return puppets.size() - before;
    }

    /** The oldest go, by logging out or by losing their link. */
    void dismiss(int count, boolean loggingOut) {
        for (int gone = 0; gone < count; gone++) {
            Puppet puppet = puppets.remove();
            if (loggingOut && puppet instanceof BarePlayer player) {
                player.logOut();
            } else {
                puppet.cut();
            }
        }
    }

    interface Meanwhile {
        void run() throws IOException, InterruptedException;
    }

    /** It gives up early on a load that is hopeless. */
    Outcome measure(Duration length) throws IOException, InterruptedException {
        return measure(load.players(), () -> {
            for (long second = 0;
                    second < length.toSeconds()
                            && (second < 5 || (players() == load.players() && gauges.lateMillis(80) < 100));
                    second++) {
                Thread.sleep(1_000);
            }
        });
    }

    Outcome measure(int expected, Meanwhile meanwhile) throws IOException, InterruptedException {
        Server.Counts first = server.counts();
        Duration serverCpu = server.process.cpu();
        Duration loadCpu = ownCpu();
        long[] stolenBefore = stolenNanos();
        long checksums = verifiers.total(ClientStats::checksumsVerified);
        gauges.reset();
        long start = System.nanoTime();
        meanwhile.run();
        double nanos = (double) (System.nanoTime() - start);
        long bytes = gauges.bytes.sum();
        double serverCore = server.process.cpu().minus(serverCpu).toNanos() / nanos;
        double loadCore = ownCpu().minus(loadCpu).toNanos() / nanos;
        long[] stolenAfter = stolenNanos();
        Server.Counts last = server.counts();
        double frames = last.frames() - first.frames();
        double due = Math.max(frames, Math.floor(nanos / Frames.PERIOD.toNanos()));
        return new Outcome(
                server.kind.title,
                new Load(players(), load.crowd()).toString(),
                players(),
                Math.round(nanos / 1e9),
                expected
                        - (int) puppets.stream().filter(Puppet::isConnected).count()
                        - verifiers.size()
                        + verifiers.lost(),
                (frames - (last.lateFrames() - first.lateFrames())) / due,
                gauges.lateMillis(99),
                serverCore,
                loadCore,
                Math.max(stolenAfter[0] - stolenBefore[0], stolenAfter[1] - stolenBefore[1]) / nanos,
                serverCore * Frames.PERIOD.toNanos() / 1e3 / players(),
                1 / (1 - (last.heldFrames() - first.heldFrames()) / (frames * players())),
                Math.round(bytes / (nanos / 1e9) / (puppets.size() * (1 - 1.0 / PUPPETS_FOR_EACH_TIMER))),
                gauges.commandMillis(99),
                verifiers.othersInView(),
                verifiers.total(ClientStats::checksumsVerified) - checksums,
                verifiers.total(ClientStats::desyncs));
    }

    /** Of cores 0 and 1. Linux counts it in hundredths of a second. */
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
