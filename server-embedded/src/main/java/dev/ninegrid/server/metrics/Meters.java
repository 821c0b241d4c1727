package dev.ninegrid.server.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The server's vitals and the JVM's, as Prometheus reads them. */
final class Meters implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private volatile @Nullable Vitals scraped;

    Meters() {
        gauge("players", "Players in the world, those who are away too", Vitals::players);
        gauge("players.away", "Players whose link has dropped", Vitals::away);
        gauge("connections", "Open connections", Vitals::connections);
        counter("frames", "Frames run", Vitals::frames);
        counter("late.frames", "Frames that ended more than a frame's time after they were due", Vitals::lateFrames);
        counter("frame.work.seconds", "Time spent running frames", vitals -> seconds(vitals.frameWork()));
        gauge("since.last.frame.seconds", "Time since the last frame", vitals -> seconds(vitals.sinceLastFrame()));
        counter("logins", "Logins that succeeded", Vitals::logins);
        counter("refused.logins", "Logins that were refused", Vitals::refusedLogins);
        counter("slow.clients.dropped", "Clients dropped for not reading", Vitals::slowClientsDropped);
        gauge("strain", "The stage of shedding work, from 0", Vitals::strain);
        counter("held.frames", "Frames that waited to share a write, for each player", Vitals::heldFrames);
        counter("late.sends", "Frames whose sending began over 40 ms after they were due", Vitals::lateSends);
        counter("cluster.sent.bytes", "Bytes of inner messages sent to other nodes", Vitals::clusterBytes);
        gauge("unsaved.players", "Players whose latest state is waiting for the database", Vitals::unsavedPlayers);
        gauge("database.up", "1 while the database works", vitals -> vitals.databaseProblem() == null ? 1 : 0);
        List.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    synchronized String scrape(Vitals vitals) {
        scraped = vitals;
        return registry.scrape();
    }

    private void gauge(String name, String help, ToDoubleFunction<Vitals> value) {
        Gauge.builder("ninegrid." + name, this, meters -> meters.read(value))
                .description(help)
                .register(registry);
    }

    private void counter(String name, String help, ToDoubleFunction<Vitals> value) {
        FunctionCounter.builder("ninegrid." + name, this, meters -> meters.read(value))
                .description(help)
                .register(registry);
    }

    private double read(ToDoubleFunction<Vitals> value) {
        Vitals vitals = scraped;
        return vitals == null ? 0 : value.applyAsDouble(vitals);
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }

    @Override
    public void close() {
        collections.close();
        registry.close();
    }
}
