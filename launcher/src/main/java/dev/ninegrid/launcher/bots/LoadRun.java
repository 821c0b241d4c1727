package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.ClientStats;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** Joins bots to a server, lets them play for a while, and measures. */
public final class LoadRun {
    private final Scenario scenario;
    private final ClientOptions options;
    private final SplittableRandom random;
    private final Consumer<String> progress;

    public LoadRun(Scenario scenario, ClientOptions options, Consumer<String> progress) {
        this.scenario = scenario;
        this.progress = progress;
        this.options = options;
        random = new SplittableRandom(options.seed());
    }

    /**
     * Rates and times leave out the joining; faults and checksums count from the start.
     *
     * @param logins for each bot by its number, from 1
     */
    public LoadReport run(
            Connector connector, ServerAddress address, IntFunction<Login> logins, int count, Duration length)
            throws InterruptedException {
        var tally = new Tally(count, progress);
        var bots = new ArrayList<GameClient>();
        for (int index = 1; index <= count && tally.awaitTurnToJoin(); index++) {
            bots.add(new LoadBot(scenario, random.split(), tally)
                    .join(connector, address, logins.apply(index), options.withSeed(random.nextLong())));
        }
        tally.awaitJoins();
        progress.accept(tally.connected() + " of " + count + " bots have joined " + address + ".");

        long start = System.nanoTime();
        long bytesInAtStart = total(bots, ClientStats::bytesIn);
        long bytesOutAtStart = total(bots, ClientStats::bytesOut);
        tally.takeClickToMoveMicros();
        tally.awaitEnd(length);
        double seconds = (System.nanoTime() - start) / 1e9;
        double clientSeconds = Math.max(1, tally.connected()) * seconds;
        Histogram clickToMove = tally.takeClickToMoveMicros();
        boolean clicked = clickToMove.getTotalCount() > 0;
        var report = new LoadReport(
                count,
                tally.connected(),
                tally.disconnects(),
                tally.reconnects(),
                tenths(tally.longestReconnect().toNanos() / 1e6),
                tenths(seconds),
                total(bots, ClientStats::frames),
                total(bots, ClientStats::checksumsVerified),
                total(bots, ClientStats::desyncs),
                Math.round((total(bots, ClientStats::bytesIn) - bytesInAtStart) / clientSeconds),
                Math.round((total(bots, ClientStats::bytesOut) - bytesOutAtStart) / clientSeconds),
                clickToMove.getTotalCount(),
                clicked ? tenths(clickToMove.getValueAtPercentile(50) / 1e3) : null,
                clicked ? tenths(clickToMove.getValueAtPercentile(99) / 1e3) : null);
        bots.forEach(GameClient::close);
        return report;
    }

    private static long total(List<GameClient> bots, ToLongFunction<ClientStats> figure) {
        return bots.stream().map(GameClient::stats).mapToLong(figure).sum();
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }
}
