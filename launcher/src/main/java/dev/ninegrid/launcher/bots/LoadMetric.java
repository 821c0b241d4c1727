package dev.ninegrid.launcher.bots;

import java.util.Locale;

/** The metrics that a load test reports. */
enum LoadMetric {
    REQUESTED,
    CONNECTED,
    FULL_CLIENTS,
    UDP_CLIENTS,
    DISCONNECTS,
    RECONNECTS,
    RECONNECT_MS_P50,
    RECONNECT_MS_P95,
    RECONNECT_MS_P99,
    RECONNECT_MS_MAX,
    SECONDS,
    FRAMES,
    CHECKSUMS_VERIFIED,
    DESYNCS,
    FRAME_GAPS,
    FRAME_GAP_MS_P50,
    FRAME_GAP_MS_P95,
    FRAME_GAP_MS_P99,
    FRAME_GAP_MS_MAX,
    BYTES_IN_PER_CLIENT_PER_SECOND,
    BYTES_OUT_PER_CLIENT_PER_SECOND,
    CLICKS,
    CLICK_TO_MOVE_MS_P50,
    CLICK_TO_MOVE_MS_P95,
    CLICK_TO_MOVE_MS_P99,
    CLICK_TO_MOVE_MS_MAX,
    LINES_SAID,
    LINES_FAILED,
    LINES_HEARD,
    CHAT_MS_P50,
    CHAT_MS_P95,
    CHAT_MS_P99,
    CHAT_MS_MAX,
    GENERATOR_LAG_MS_P99,
    GENERATOR_CPU_PERCENT;

    /** Whether it is a time that a generator short of CPU would inflate. */
    boolean isServerTime() {
        return name().contains("_MS_") && this != GENERATOR_LAG_MS_P99;
    }

    /** Its name in JSON and in thresholds. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
