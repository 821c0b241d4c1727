package dev.ninegrid.bench.capacity;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.ninegrid.launcher.bots.GeneratorMonitor;
import java.util.Locale;

/**
 * What one trial measured.
 *
 * @param missing players who could not join, or were dropped
 * @param stolen the share of the worse core that a hypervisor gave to others
 * @param cpuMicros the server's, for each player in 40 ms
 * @param bytesPerSecond to one client, with IP, transport and TLS headers
 * @param commandMsP99 from a click until the frame with its command arrives
 */
record TrialResult(
        String server,
        String load,
        int players,
        long seconds,
        int missing,
        double onTime,
        double lateMsP99,
        double serverCore,
        double loadCore,
        double loadLagMsP99,
        double stolen,
        double cpuMicros,
        double framesPerWrite,
        long bytesPerSecond,
        double commandMsP99,
        double othersInView,
        long checksums,
        long desyncs) {
    static final String TABLE_HEADER = """
        | Server | Load | s | Holds | Frames on time | p99 late, ms | Server's core | Load's core | Load's lag p99, ms | Stolen | µs a player | Frames a write | Bytes/s with headers | Click p99, ms | In view | Checksums |
        |---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|""";

    boolean holds() {
        return missing == 0 && desyncs == 0 && onTime >= 0.97 && lateMsP99 < 100;
    }

    /** Whether the load generator ran out of CPU, so that the server might otherwise have passed. */
    boolean isLimitedByLoad() {
        return !holds() && (loadCore > 0.9 || new GeneratorMonitor.GeneratorLoad(loadLagMsP99, loadCore).isLimiting());
    }

    /** Whether the hypervisor took enough CPU that the server might otherwise have passed. */
    boolean isDisturbed() {
        return !holds() && stolen > 0.03;
    }

    JsonObject toJson() {
        JsonSerializer<Double> finite =
                (value, type, context) -> Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
        JsonObject json = new GsonBuilder()
                .registerTypeAdapter(double.class, finite)
                .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
                .create()
                .toJsonTree(this)
                .getAsJsonObject();
        json.addProperty("holds", holds());
        json.addProperty("limited_by_load", isLimitedByLoad());
        return json;
    }

    String row() {
        String verdict = holds()
                ? "yes"
                : isLimitedByLoad()
                        ? "LOAD GENERATOR FULL"
                        : desyncs > 0 ? "no: desync" : missing > 0 ? "no: " + missing + " missing" : "no";
        return String.format(
                Locale.ROOT,
                "| %s | %s | %d | %s | %.1f%% | %.0f | %.0f%% | %.0f%% | %.0f | %.0f%% | %.1f | %.1f | %,d | %s |",
                server,
                load,
                seconds,
                verdict,
                100 * onTime,
                lateMsP99,
                100 * serverCore,
                100 * loadCore,
                loadLagMsP99,
                100 * stolen,
                cpuMicros,
                framesPerWrite,
                bytesPerSecond,
                commandMsP99 == 0
                        ? " | | "
                        : String.format(Locale.ROOT, "%.0f | %.0f | %,d", commandMsP99, othersInView, checksums));
    }
}
