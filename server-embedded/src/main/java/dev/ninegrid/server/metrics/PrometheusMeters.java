package dev.ninegrid.server.metrics;

import dev.ninegrid.server.link.GateLoad;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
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

/** Formats the server's metrics and the JVM's for Prometheus. */
final class PrometheusMeters implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics gcMetrics = new JvmGcMetrics();
    private volatile @Nullable ServerMetrics scraped;
    private int registeredGates;

    PrometheusMeters() {
        gauge("players", "Players in the world, those who are away too", ServerMetrics::players);
        gauge("players.away", "Players whose link has dropped", ServerMetrics::away);
        gauge("connections", "Open connections", ServerMetrics::connections);
        counter("frames", "Frames run", ServerMetrics::frames);
        counter(
                "late.frames",
                "Frames that ended more than a frame's time after they were due",
                ServerMetrics::lateFrames);
        counter("frame.work.seconds", "Time spent running frames", metrics -> seconds(metrics.frameWork()));
        gauge("since.last.frame.seconds", "Time since the last frame", metrics -> seconds(metrics.sinceLastFrame()));
        counter("logins", "Logins that succeeded", ServerMetrics::logins);
        counter("refused.logins", "Logins that were refused", ServerMetrics::refusedLogins);
        counter("slow.clients.dropped", "Clients dropped for not reading", ServerMetrics::slowClientsDropped);
        gauge("strain", "The stage of shedding work, from 0", ServerMetrics::loadLevel);
        counter("held.frames", "Frames that waited to share a write, for each player", ServerMetrics::heldFrames);
        counter("late.sends", "Frames whose sending began over 40 ms after they were due", ServerMetrics::lateSends);
        counter("cluster.sent.bytes", "Bytes of inner messages sent to other nodes", ServerMetrics::clusterBytes);
        gauge(
                "unsaved.players",
                "Players whose latest state is waiting for the database",
                ServerMetrics::unsavedPlayers);
        gauge("database.up", "1 while the database works", metrics -> metrics.databaseProblem() == null ? 1 : 0);
        List.of(
                        gcMetrics,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    synchronized String scrape(ServerMetrics metrics) {
        scraped = metrics;
        while (registeredGates < metrics.gates().size()) {
            registerGate(registeredGates++);
        }
        return registry.scrape();
    }

    private void registerGate(int index) {
        Tags gate = Tags.of("gate", String.valueOf(index + 1));
        Gauge.builder("ninegrid.gate.players", this, ofGate(index, GateLoad::players))
                .description("Connected players of a gate thread")
                .tags(gate)
                .register(registry);
        FunctionCounter.builder("ninegrid.gate.frames", this, ofGate(index, GateLoad::frames))
                .description("Frames that a gate thread has sent, for each player")
                .tags(gate)
                .register(registry);
        FunctionCounter.builder("ninegrid.gate.send.seconds", this, ofGate(index, load -> seconds(load.sending())))
                .description("Time that a gate thread has spent sending frames")
                .tags(gate)
                .register(registry);
    }

    private static ToDoubleFunction<PrometheusMeters> ofGate(int index, ToDoubleFunction<GateLoad> value) {
        return meters ->
                meters.read(metrics -> value.applyAsDouble(metrics.gates().get(index)));
    }

    private void gauge(String name, String help, ToDoubleFunction<ServerMetrics> value) {
        Gauge.builder("ninegrid." + name, this, meters -> meters.read(value))
                .description(help)
                .register(registry);
    }

    private void counter(String name, String help, ToDoubleFunction<ServerMetrics> value) {
        FunctionCounter.builder("ninegrid." + name, this, meters -> meters.read(value))
                .description(help)
                .register(registry);
    }

    private double read(ToDoubleFunction<ServerMetrics> value) {
        ServerMetrics metrics = scraped;
        return metrics == null ? 0 : value.applyAsDouble(metrics);
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }

    @Override
    public void close() {
        gcMetrics.close();
        registry.close();
    }
}
