package dev.ninegrid.bench.loss;

import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.bench.harness.Samples;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Keeps the same clients playing while the firewalls change, prints a Markdown table, and fails if a frame is wrong. */
public final class LossReport {
    private static final int CLIENTS = 20;
    private static final int BEATS_PER_SECOND = 10;
    private static final int SECONDS_PER_CLICK = 3;
    private static final int SECONDS_PER_PHASE = 12;
    private static final int SECONDS_TO_SWITCH = 4;

    private static final List<Phase> PHASES = List.of(
            new Phase("Clean", 0, false, false),
            new Phase("UDP blocked", 0, true, true),
            new Phase("UDP blocked, 5% loss", 5, true, true),
            new Phase("5% loss", 5, false, false),
            new Phase("UDP blocked toward the clients", 0, false, true),
            new Phase("20% loss", 20, false, false),
            new Phase("UDP blocked toward the server", 0, true, false),
            new Phase("Clean again", 0, false, false));

    private final List<GameClient> clients = new ArrayList<>();
    private final Queue<Double> gapsMs = new ConcurrentLinkedQueue<>();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private final CountDownLatch joined = new CountDownLatch(CLIENTS);
    private final SplittableRandom random = new SplittableRandom(1);
    private final MarkdownTable table = new MarkdownTable(
            "Link",
            List.of(
                    "Clients on UDP",
                    "Worst gap at the change, ms",
                    "Gap p99, ms",
                    "Worst gap, ms",
                    "Bytes/s down",
                    "Bytes/s up"));

    private record Phase(String name, int lossPercent, boolean blockedUp, boolean blockedDown) {}

    private LossReport() {}

    /** Takes the server's address, its network namespace, and the namespace that this process runs in. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        var report = new LossReport();
        boolean passed;
        try (var connector = new Connector(1)) {
            report.join(connector, ServerAddress.parse(arguments[0]));
            for (Phase phase : PHASES) {
                report.measure(phase, new Firewall(arguments[1]), new Firewall(arguments[2]));
            }
            passed = report.print();
        }
        System.exit(passed ? 0 : 1);
    }

    private void join(Connector connector, ServerAddress server) throws IOException, InterruptedException {
        for (int index = 0; index < CLIENTS; index++) {
            String name = "Player " + index;
            clients.add(connector.connect(
                    server, Login.guest(name), ClientOptions.PLAIN.withChat(false), new FrameChecker(name)));
        }
        if (!joined.await(1, TimeUnit.MINUTES)) {
            throw new IOException("Not every client could join: " + failures);
        }
        play(SECONDS_TO_SWITCH);
    }

    private void measure(Phase phase, Firewall server, Firewall client) throws IOException, InterruptedException {
        server.set(phase.lossPercent(), phase.blockedUp());
        client.set(phase.lossPercent(), phase.blockedDown());
        List<Double> switching = play(SECONDS_TO_SWITCH);
        long down = client.bytesAccepted();
        long up = server.bytesAccepted();
        long start = System.nanoTime();
        List<Double> steady = play(SECONDS_PER_PHASE);
        double clientSeconds = CLIENTS * (System.nanoTime() - start) / 1e9;

        String row = phase.name();
        table.add(
                row,
                "%d",
                clients.stream().filter(one -> one.frameQueue().isByUdp()).count());
        table.add(row, "%,.0f", percentile(switching, 100));
        table.add(row, "%,.0f", percentile(steady, 99));
        table.add(row, "%,.0f", percentile(steady, 100));
        table.add(row, "%,.0f", (client.bytesAccepted() - down) / clientSeconds);
        table.add(row, "%,.0f", (server.bytesAccepted() - up) / clientSeconds);
    }

    private static double percentile(List<Double> gaps, int percent) {
        return gaps.isEmpty() ? Double.NaN : Samples.percentile(gaps.stream().mapToDouble(gap -> gap), percent);
    }

    /** Returns the gaps between the frames that were played meanwhile. */
    private List<Double> play(int seconds) throws InterruptedException {
        gapsMs.clear();
        for (int beat = 0; beat < seconds * BEATS_PER_SECOND; beat++) {
            for (GameClient client : clients) {
                if (random.nextInt(SECONDS_PER_CLICK * BEATS_PER_SECOND) == 0) {
                    Position here = client.view().orElseThrow().self().position();
                    client.walkTo(new Position(here.x() + stride(), here.y() + stride()));
                }
            }
            Thread.sleep(1_000 / BEATS_PER_SECOND);
        }
        return List.copyOf(gapsMs);
    }

    private int stride() {
        return random.nextInt(-10 * Position.PER_TILE, 10 * Position.PER_TILE);
    }

    /** Returns whether all went well. */
    private boolean print() {
        long desyncs =
                clients.stream().mapToLong(client -> client.stats().desyncs()).sum();
        System.out.println(table);
        System.out.printf(
                "%,d frames, %,d checksums, %d desyncs, %d frames out of order or disconnections%n",
                clients.stream().mapToLong(client -> client.stats().frames()).sum(),
                clients.stream()
                        .mapToLong(client -> client.stats().checksumsVerified())
                        .sum(),
                desyncs,
                failures.size());
        failures.forEach(System.out::println);
        return desyncs == 0 && failures.isEmpty();
    }

    /** Times one client's frames, and checks that each follows the one before. */
    private final class FrameChecker implements Consumer<ClientEvent> {
        private final String name;
        private long lastFrame = -1;
        private long lastNanos;

        FrameChecker(String name) {
            this.name = name;
        }

        @Override
        public void accept(ClientEvent event) {
            if (event instanceof ClientEvent.Closed closed) {
                failures.add(name + " was disconnected: " + closed.reason());
            } else if (event instanceof ClientEvent.Played played) {
                onFrame(played.view().frame(), System.nanoTime());
            }
        }

        private void onFrame(long frame, long nowNanos) {
            if (lastFrame < 0) {
                joined.countDown();
            } else {
                gapsMs.add((nowNanos - lastNanos) / 1e6);
                if (frame != lastFrame + 1) {
                    failures.add(name + " played frame " + frame + " after " + lastFrame);
                }
            }
            lastFrame = frame;
            lastNanos = nowNanos;
        }
    }
}
