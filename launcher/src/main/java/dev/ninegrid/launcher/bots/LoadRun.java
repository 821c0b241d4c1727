package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.load.LightConnector;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.launcher.cli.ProgressPrinter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One load test: it joins bots to a server, lets them play for a while, and measures. */
final class LoadRun {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long BETWEEN_STORMS = 10 * SECOND;

    /** For the attempt that a bot begins just before its patience ends. */
    private static final long LAST_ATTEMPT = 10 * SECOND;

    /** With more at once, handshakes would queue up and logins could time out. */
    private static final int JOINING_AT_ONCE = 32;

    private final LoadPlan plan;
    private final ProgressPrinter progress;
    private final LoadStatistics statistics;
    private final List<LoadBot> bots = new ArrayList<>();
    private final long begun = System.nanoTime();
    private long nextStatus = begun + SECOND;

    /**
     * What to run.
     *
     * @param fullClients how many of the bots simulate the world
     * @param rampUp the time over which the bots' joining is spread
     * @param joinTimeout how much longer than the ramp-up the joining may take
     * @param length counted from when all have joined
     */
    public record LoadPlan(
            LoadScenario scenario,
            ClientOptions options,
            int count,
            int fullClients,
            Duration rampUp,
            Duration joinTimeout,
            Duration length,
            List<MetricThreshold> thresholds) {}

    public LoadRun(LoadPlan plan, ProgressPrinter progress) {
        this.plan = plan;
        this.progress = progress;
        statistics = new LoadStatistics(progress);
    }

    /**
     * Rates and latencies leave out the joining phase. Failures and checksums count from the start.
     *
     * @param logins gives each bot's login by its number, from 1
     */
    public LoadReport run(Connector connector, ServerAddress address, IntFunction<Login> logins)
            throws InterruptedException {
        var generator = new GeneratorMonitor(connector.networkThreads());
        try (var lightConnector = new LightConnector(connector)) {
            join(connector, lightConnector, address, logins);
            progress.println(statistics.connected() + " of " + plan.count() + " bots have joined " + address + ".");
            generator.reset();
            Map<LoadMetric, Number> metrics = measure();
            progress.erase();
            return new LoadReport(
                    metrics,
                    generator.load(),
                    Stream.concat(plan.scenario().thresholds(), plan.thresholds().stream())
                            .toList());
        }
    }

    private void join(
            Connector connector, LightConnector lightConnector, ServerAddress address, IntFunction<Login> logins)
            throws InterruptedException {
        var random = new SplittableRandom(plan.options().seed());
        long start = System.nanoTime();
        long deadline = start + plan.rampUp().plus(plan.joinTimeout()).toNanos();
        while (bots.size() < plan.count()) {
            await(() -> false, start + plan.rampUp().dividedBy(plan.count()).toNanos() * bots.size(), "joining");
            if (!awaitJoins(bots.size() + 1 - JOINING_AT_ONCE, deadline)) {
                return;
            }
            Login login = logins.apply(bots.size() + 1);
            SplittableRandom own = random.split();
            ClientOptions options = plan.options().withSeed(random.nextLong());
            // The full clients are spread evenly through the order of joining, and the first bot is one.
            if ((long) bots.size() * plan.fullClients() % plan.count() < plan.fullClients()) {
                var bot = new FullBot(plan.scenario(), own, statistics);
                bot.start(connector, address, login, options);
                bots.add(bot);
            } else {
                var bot = new LightBot(plan.scenario(), own, statistics);
                bot.join(lightConnector, address, login, options);
                bots.add(bot);
            }
        }
        awaitJoins(bots.size(), deadline);
    }

    /** Waits until this many bots have joined or failed to. Returns false if the time for joining is up. */
    private boolean awaitJoins(int count, long deadline) throws InterruptedException {
        boolean done =
                System.nanoTime() - deadline < 0 && await(() -> statistics.answered() >= count, deadline, "joining");
        if (!done) {
            progress.println(
                    "%d bots had not joined after %d s. If the server is slow to admit them, give a longer --ramp-up."
                            .formatted(
                                    plan.count() - statistics.connected(),
                                    plan.rampUp().plus(plan.joinTimeout()).toSeconds()));
        }
        return done;
    }

    private Map<LoadMetric, Number> measure() throws InterruptedException {
        long start = System.nanoTime();

        long bytesIn = total(ClientStats::bytesIn);
        long bytesOut = total(ClientStats::bytesOut);
        statistics.beginTiming();
        long end = start + plan.length().toNanos();
        if (plan.scenario() == LoadScenario.RECONNECT_STORM) {
            storm(end);
        }
        await(this::allAreLost, end, "playing");
        double seconds = (System.nanoTime() - start) / 1e9;
        double clientSeconds = Math.max(1, statistics.connected()) * seconds;
        bots.forEach(LoadBot::recordOverdue);
        Map<LoadMetric, Number> metrics = statistics.metrics();
        metrics.put(LoadMetric.REQUESTED, plan.count());
        metrics.put(
                LoadMetric.FULL_CLIENTS,
                bots.stream().filter(FullBot.class::isInstance).count());
        metrics.put(
                LoadMetric.UDP_CLIENTS,
                bots.stream().filter(LoadBot::getsFramesByUdp).count());
        metrics.put(LoadMetric.SECONDS, LoadReport.tenths(seconds));
        metrics.put(LoadMetric.FRAMES, total(ClientStats::frames));
        metrics.put(LoadMetric.CHECKSUMS_VERIFIED, total(ClientStats::checksumsVerified));
        metrics.put(LoadMetric.DESYNCS, total(ClientStats::desyncs));

        metrics.put(
                LoadMetric.BYTES_IN_PER_CLIENT_PER_SECOND,
                Math.round((total(ClientStats::bytesIn) - bytesIn) / clientSeconds));
        metrics.put(
                LoadMetric.BYTES_OUT_PER_CLIENT_PER_SECOND,
                Math.round((total(ClientStats::bytesOut) - bytesOut) / clientSeconds));
        return metrics;
    }

    /**
     * Cuts all connections repeatedly. Each round runs until its bots have reconnected or given up, even past the end
     * of the test.
     */
    private void storm(long end) throws InterruptedException {
        do {
            long start = System.nanoTime();
            int outcomes = statistics.reconnects() + statistics.connected();
            bots.forEach(LoadBot::cut);
            await(
                    () -> statistics.reconnects() + statistics.lostAfterJoining() >= outcomes,
                    start + plan.options().reconnect().patience().toNanos() + LAST_ATTEMPT,
                    "reconnecting");
            await(this::allAreLost, start + Math.min(BETWEEN_STORMS, end - start), "playing");
        } while (System.nanoTime() - end < 0 && !allAreLost());
    }

    private boolean allAreLost() {
        return statistics.lostAfterJoining() == statistics.connected();
    }

    /** Waits for a condition while printing progress. Returns false if the deadline came first. */
    private boolean await(BooleanSupplier done, long deadline, String phase) throws InterruptedException {
        while (!statistics.await(done, Math.min(deadline - System.nanoTime(), nextStatus - System.nanoTime()))) {
            long now = System.nanoTime();
            if (now - nextStatus >= 0) {
                nextStatus = now + SECOND;

                progress.show("%d s, %s: %s, %d desyncs"
                        .formatted(
                                (now - begun) / SECOND,
                                phase,
                                statistics.takeStatus(plan.count()),
                                total(ClientStats::desyncs)));
            }
            if (now - deadline >= 0) {
                return false;
            }
        }
        return true;
    }

    private long total(ToLongFunction<ClientStats> figure) {
        return bots.stream().map(LoadBot::stats).mapToLong(figure).sum();
    }
}
