package dev.ninegrid.launcher.bots;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The result of a load test. A figure that could not be measured is absent. */
public final class LoadReport {
    private final Map<Figure, Number> figures;
    private final List<String> failures = new ArrayList<>();

    LoadReport(Map<Figure, Number> figures, List<Threshold> thresholds) {
        this.figures = figures;
        Stream.concat(
                        Stream.of(
                                new Threshold(Figure.CONNECTED, false, count(Figure.REQUESTED)),
                                new Threshold(Figure.DISCONNECTS, true, 0),
                                new Threshold(Figure.DESYNCS, true, 0)),
                        thresholds.stream())
                .forEach(threshold ->
                        threshold.missedBy(figures.get(threshold.figure())).ifPresent(failures::add));
    }

    static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }

    public boolean passed() {
        return failures.isEmpty();
    }

    private int count(Figure figure) {
        return Objects.requireNonNull(figures.get(figure)).intValue();
    }

    public String toJson() {
        var json = new JsonObject();
        for (Figure figure : Figure.values()) {
            json.addProperty(figure.toString(), figures.get(figure));
        }
        json.addProperty("passed", passed());
        var reasons = new JsonArray();
        failures.forEach(reasons::add);
        json.add("failures", reasons);
        return json.toString();
    }

    public String toText() {
        var rows = new ArrayList<String>();
        rows.add(row("connected", "%d of %d, for %.1f s", Figure.CONNECTED, Figure.REQUESTED, Figure.SECONDS));
        rows.add(row("disconnects", "%d", Figure.DISCONNECTS));
        rows.add(row("reconnects", Delay.RECONNECT));
        rows.add(row("frames played", "%,d", Figure.FRAMES));
        rows.add(row("checksums verified", "%,d", Figure.CHECKSUMS_VERIFIED));
        rows.add(row("desyncs", "%d", Figure.DESYNCS));
        rows.add(row(
                "each client",
                "%,d bytes/s in, %,d out",
                Figure.BYTES_IN_PER_CLIENT_PER_SECOND,
                Figure.BYTES_OUT_PER_CLIENT_PER_SECOND));
        rows.add(row("gaps between frames", Delay.FRAME_GAP));
        rows.add(row("clicks to move", Delay.CLICK));
        if (count(Figure.LINES_SAID) + count(Figure.LINES_FAILED) > 0) {
            rows.add(row("lines said", Delay.CHAT));
            rows.add(row("lines", "%,d heard, %,d failed", Figure.LINES_HEARD, Figure.LINES_FAILED));
        }
        failures.forEach(failure -> rows.add("Failed: " + failure));
        return String.join(System.lineSeparator(), rows);
    }

    private String row(String label, Delay delay) {
        return count(delay.count) == 0
                ? row(label, "0")
                : row(
                        label,
                        "%,d: p50 %.1f ms, p95 %.1f, p99 %.1f, longest %.1f",
                        delay.count,
                        delay.median,
                        delay.p95,
                        delay.p99,
                        delay.longest);
    }

    private String row(String label, String format, Figure... shown) {
        return StringUtils.rightPad(label, 20)
                + String.format(
                        Locale.ROOT, format, Stream.of(shown).map(figures::get).toArray());
    }
}
