package dev.ninegrid.launcher.bots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.bots.GeneratorMonitor.GeneratorLoad;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.EnumMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class GeneratorMonitorTest {
    @Test
    void oneLongStallCountsForAllTheTimeThatItTook() {
        var thread = new EmbeddedChannel();
        thread.freezeTime();
        var monitor = new GeneratorMonitor(List.of(thread.eventLoop()));
        for (int tick = 0; tick < 1_000; tick++) {
            pass(thread, 5);
        }
        assertFalse(monitor.load().isLimiting());

        pass(thread, 300);
        assertTrue(monitor.load().isLimiting());

        monitor.reset();
        pass(thread, 5);
        assertFalse(monitor.load().isLimiting());
    }

    private static void pass(EmbeddedChannel thread, int millis) {
        thread.advanceTimeBy(millis, TimeUnit.MILLISECONDS);
        thread.runPendingTasks();
    }

    @Test
    void aLimitedGeneratorIsReportedEvenIfTheRunPasses() {
        LoadReport report = reportOf(new GeneratorLoad(15, 0.99));

        assertTrue(report.passed());
        assertTrue(report.toJson().contains("\"generator_limited\":true"), report.toJson());
        assertTrue(report.toText().contains("Warning: the bots were short of CPU"), report.toText());
    }

    @Test
    void onlyMissedTimesAreExplainedByALimitedGenerator() {
        MetricThreshold[] thresholds = {
            MetricThreshold.parse("click_to_move_ms_p99=100", true), MetricThreshold.parse("frames=5", false)
        };

        assertEquals(
                List.of(
                        "Failed: click_to_move_ms_p99 must be at most 100, but is 900.0."
                                + " The bots were short of CPU, so the server may not be the cause.",
                        "Failed: frames must be at least 5, but is 1."),
                reportOf(new GeneratorLoad(400, 0.5), thresholds)
                        .toText()
                        .lines()
                        .filter(line -> line.startsWith("Failed"))
                        .toList());
        assertFalse(reportOf(new GeneratorLoad(15, 0.5), thresholds).toText().contains("short of CPU"));
    }

    private static LoadReport reportOf(GeneratorLoad generator, MetricThreshold... thresholds) {
        var metrics = new EnumMap<LoadMetric, Number>(LoadMetric.class);
        for (LoadMetric metric : LoadMetric.values()) {
            metrics.put(metric, metric.isServerTime() ? (Number) 900.0 : (Number) 1);
        }
        metrics.put(LoadMetric.SECONDS, 1.0);
        metrics.put(LoadMetric.DISCONNECTS, 0);
        metrics.put(LoadMetric.DESYNCS, 0);
        return new LoadReport(metrics, generator, List.of(thresholds));
    }
}
