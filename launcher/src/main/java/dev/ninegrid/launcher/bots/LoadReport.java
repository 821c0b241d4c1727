package dev.ninegrid.launcher.bots;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The result of a load test. A metric that could not be measured is absent. */
final class LoadReport {
    private final Map<LoadMetric, Number> metrics;
    private final GeneratorMonitor.GeneratorLoad generator;
    private final List<String> failures = new ArrayList<>();

    LoadReport(
            Map<LoadMetric, Number> metrics,
            GeneratorMonitor.GeneratorLoad generator,
            List<MetricThreshold> thresholds) {
        this.metrics = metrics;
        this.generator = generator;
        metrics.put(LoadMetric.GENERATOR_LAG_MS_P99, tenths(generator.lagMsP99()));
        metrics.put(LoadMetric.GENERATOR_CPU_PERCENT, Math.round(100 * generator.cpuShare()));
        Stream.concat(
                        Stream.of(
                                new MetricThreshold(LoadMetric.CONNECTED, false, count(LoadMetric.REQUESTED)),
                                new MetricThreshold(LoadMetric.DISCONNECTS, true, 0),
                                new MetricThreshold(LoadMetric.DESYNCS, true, 0)),
                        thresholds.stream())
                .forEach(threshold -> threshold
                        .missedBy(metrics.get(threshold.metric()))
                        .map(failure ->
                                generator.isLimiting() && threshold.metric().isServerTime()
                                        ? failure + " The bots were short of CPU, so the server may not be the cause."
                                        : failure)
                        .ifPresent(failures::add));
    }

    /** Present if the bots' own delays spoiled the times. */
    Optional<String> generatorWarning() {
        return generator.isLimiting()
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "Warning: the bots were short of CPU and ran up to %.0f ms late, so these times do not"
                                + " measure the server. Give the bots cores of their own, or lower --count or --full-clients.",
                        generator.lagMsP99()))
                : Optional.empty();
    }

    static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }

    public boolean passed() {
        return failures.isEmpty();
    }

    private int count(LoadMetric metric) {
        return Objects.requireNonNull(metrics.get(metric)).intValue();
    }

    public String toJson() {
        var json = new JsonObject();
        for (LoadMetric metric : LoadMetric.values()) {
            json.addProperty(metric.toString(), metrics.get(metric));
        }
        json.addProperty("generator_limited", generator.isLimiting());
        json.addProperty("passed", passed());
        var reasons = new JsonArray();
        failures.forEach(reasons::add);
        json.add("failures", reasons);
        return json.toString();
    }

    public String toText() {
        var rows = new ArrayList<String>();
        rows.add(row(
                "connected", "%d of %d, for %.1f s", LoadMetric.CONNECTED, LoadMetric.REQUESTED, LoadMetric.SECONDS));
        rows.add(row("disconnects", "%d", LoadMetric.DISCONNECTS));
        rows.add(row("reconnects", LatencyMetric.RECONNECT));
        rows.add(row("frames played", "%,d", LoadMetric.FRAMES));
        rows.add(row("frames by UDP", "to %,d of %,d bots", LoadMetric.UDP_CLIENTS, LoadMetric.CONNECTED));
        rows.add(row(
                "checksums verified",
                "%,d, by %,d full clients",
                LoadMetric.CHECKSUMS_VERIFIED,
                LoadMetric.FULL_CLIENTS));
        rows.add(row("desyncs", "%d", LoadMetric.DESYNCS));
        rows.add(row(
                "each client",
                "%,d bytes/s in, %,d out",
                LoadMetric.BYTES_IN_PER_CLIENT_PER_SECOND,
                LoadMetric.BYTES_OUT_PER_CLIENT_PER_SECOND));
        rows.add(row("gaps between frames", LatencyMetric.FRAME_GAP));
        rows.add(row("clicks to move", LatencyMetric.CLICK));
        if (count(LoadMetric.LINES_SAID) + count(LoadMetric.LINES_FAILED) > 0) {
            rows.add(row("lines said", LatencyMetric.CHAT));
            rows.add(row("lines", "%,d heard, %,d failed", LoadMetric.LINES_HEARD, LoadMetric.LINES_FAILED));
        }
        rows.add(row(
                "load generator",
                "%d%% CPU, lag p99 %.1f ms",
                LoadMetric.GENERATOR_CPU_PERCENT,
                LoadMetric.GENERATOR_LAG_MS_P99));
        generatorWarning().ifPresent(rows::add);
        failures.forEach(failure -> rows.add("Failed: " + failure));
        return String.join(System.lineSeparator(), rows);
    }

    private String row(String label, LatencyMetric latency) {
        return count(latency.count) == 0
                ? row(label, "0")
                : row(
                        label,
                        "%,d: p50 %.1f ms, p95 %.1f, p99 %.1f, longest %.1f",
                        latency.count,
                        latency.median,
                        latency.p95,
                        latency.p99,
                        latency.longest);
    }

    private String row(String label, String format, LoadMetric... shown) {
        return StringUtils.rightPad(label, 20)
                + String.format(
                        Locale.ROOT, format, Stream.of(shown).map(metrics::get).toArray());
    }
}
