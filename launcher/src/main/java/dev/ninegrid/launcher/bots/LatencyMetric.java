package dev.ninegrid.launcher.bots;

import java.util.Map;
import org.HdrHistogram.Histogram;

/** The delays that bots measure, each with the metrics that report its count and percentiles. */
enum LatencyMetric {
    CLICK(
            LoadMetric.CLICKS,
            LoadMetric.CLICK_TO_MOVE_MS_P50,
            LoadMetric.CLICK_TO_MOVE_MS_P95,
            LoadMetric.CLICK_TO_MOVE_MS_P99,
            LoadMetric.CLICK_TO_MOVE_MS_MAX),
    FRAME_GAP(
            LoadMetric.FRAME_GAPS,
            LoadMetric.FRAME_GAP_MS_P50,
            LoadMetric.FRAME_GAP_MS_P95,
            LoadMetric.FRAME_GAP_MS_P99,
            LoadMetric.FRAME_GAP_MS_MAX),
    CHAT(
            LoadMetric.LINES_SAID,
            LoadMetric.CHAT_MS_P50,
            LoadMetric.CHAT_MS_P95,
            LoadMetric.CHAT_MS_P99,
            LoadMetric.CHAT_MS_MAX),
    RECONNECT(
            LoadMetric.RECONNECTS,
            LoadMetric.RECONNECT_MS_P50,
            LoadMetric.RECONNECT_MS_P95,
            LoadMetric.RECONNECT_MS_P99,
            LoadMetric.RECONNECT_MS_MAX);

    final LoadMetric count;
    final LoadMetric median;
    final LoadMetric p95;
    final LoadMetric p99;
    final LoadMetric longest;

    LatencyMetric(LoadMetric count, LoadMetric median, LoadMetric p95, LoadMetric p99, LoadMetric longest) {
        this.count = count;
        this.median = median;
        this.p95 = p95;
        this.p99 = p99;
        this.longest = longest;
    }

    /** Adds only the count if there are no samples. */
    void addTo(Map<LoadMetric, Number> metrics, Histogram micros) {
        metrics.put(count, micros.getTotalCount());
        if (micros.getTotalCount() > 0) {
            Map.of(median, 50, p95, 95, p99, 99, longest, 100)
                    .forEach((metric, percentile) ->
                            metrics.put(metric, LoadReport.tenths(micros.getValueAtPercentile(percentile) / 1e3)));
        }
    }
}
