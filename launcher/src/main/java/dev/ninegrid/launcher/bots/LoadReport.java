package dev.ninegrid.launcher.bots;

import com.google.gson.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The result of a load test. Counts are totals over all bots; the times are null if no bot clicked. */
public record LoadReport(
        int requested,
        int connected,
        int disconnects,
        int reconnects,
        double reconnectMsMax,
        double seconds,
        long frames,
        long checksumsVerified,
        long desyncs,
        long bytesInPerClientPerSecond,
        long bytesOutPerClientPerSecond,
        long clicks,
        @Nullable Double clickToMoveMsP50,
        @Nullable Double clickToMoveMsP99) {

    public boolean passed() {
        return connected == requested && disconnects == 0 && desyncs == 0;
    }

    public String toJson() {
        var json = new JsonObject();
        json.addProperty("requested", requested);
        json.addProperty("connected", connected);
        json.addProperty("disconnects", disconnects);
        json.addProperty("reconnects", reconnects);
        json.addProperty("reconnect_ms_max", reconnectMsMax);
        json.addProperty("seconds", seconds);
        json.addProperty("frames", frames);
        json.addProperty("checksums_verified", checksumsVerified);
        json.addProperty("desyncs", desyncs);
        json.addProperty("bytes_in_per_client_per_second", bytesInPerClientPerSecond);
        json.addProperty("bytes_out_per_client_per_second", bytesOutPerClientPerSecond);
        json.addProperty("clicks", clicks);
        json.addProperty("click_to_move_ms_p50", clickToMoveMsP50);
        json.addProperty("click_to_move_ms_p99", clickToMoveMsP99);
        return json.toString();
    }

    public String toText() {
        return String.format(
                Locale.ROOT,
                """
                connected           %d of %d, for %.1f s
                disconnects         %d
                reconnects          %s
                frames played       %,d
                checksums verified  %,d
                desyncs             %d
                each client         %,d bytes/s in, %,d out
                click to move       %s""",
                connected,
                requested,
                seconds,
                disconnects,
                reconnects == 0 ? "0" : reconnects + ", the slowest in " + reconnectMsMax + " ms",
                frames,
                checksumsVerified,
                desyncs,
                bytesInPerClientPerSecond,
                bytesOutPerClientPerSecond,
                clicks == 0
                        ? "no clicks"
                        : "p50 %s ms, p99 %s ms, of %s clicks".formatted(clickToMoveMsP50, clickToMoveMsP99, clicks));
    }
}
