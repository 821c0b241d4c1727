package dev.ninegrid.launcher.bots;

import java.util.Map;
import org.HdrHistogram.Histogram;

/** What bots time, and the figures for it. */
enum Delay {
    CLICK(
            Figure.CLICKS,
            Figure.CLICK_TO_MOVE_MS_P50,
            Figure.CLICK_TO_MOVE_MS_P95,
            Figure.CLICK_TO_MOVE_MS_P99,
            Figure.CLICK_TO_MOVE_MS_MAX),
    FRAME_GAP(
            Figure.FRAME_GAPS,
            Figure.FRAME_GAP_MS_P50,
            Figure.FRAME_GAP_MS_P95,
            Figure.FRAME_GAP_MS_P99,
            Figure.FRAME_GAP_MS_MAX),
    CHAT(Figure.LINES_SAID, Figure.CHAT_MS_P50, Figure.CHAT_MS_P95, Figure.CHAT_MS_P99, Figure.CHAT_MS_MAX),
    RECONNECT(
            Figure.RECONNECTS,
            Figure.RECONNECT_MS_P50,
            Figure.RECONNECT_MS_P95,
            Figure.RECONNECT_MS_P99,
            Figure.RECONNECT_MS_MAX);

    final Figure count;
    final Figure median;
    final Figure p95;
    final Figure p99;
    final Figure longest;

    Delay(Figure count, Figure median, Figure p95, Figure p99, Figure longest) {
        this.count = count;
        this.median = median;
        this.p95 = p95;
        this.p99 = p99;
        this.longest = longest;
    }

    /** With nothing timed, there is only the count. */
    void addTo(Map<Figure, Number> figures, Histogram micros) {
        figures.put(count, micros.getTotalCount());
        if (micros.getTotalCount() > 0) {
            Map.of(median, 50, p95, 95, p99, 99, longest, 100)
                    .forEach((figure, percentile) ->
                            figures.put(figure, LoadReport.tenths(micros.getValueAtPercentile(percentile) / 1e3)));
        }
    }
}
