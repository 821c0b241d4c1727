package dev.ninegrid.launcher.bots;

import dev.ninegrid.map.model.MapText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A minimum or maximum for one metric of a load test. */
record MetricThreshold(LoadMetric metric, boolean isMaximum, double bound) {
    private static final Pattern FORM = Pattern.compile("(?<figure>[^=]+)=\\s*(?<bound>[0-9]{1,15}(\\.[0-9]+)?)\\s*");

    /**
     * Parses {@code FIGURE=N}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static MetricThreshold parse(String typed, boolean isMost) {
        Matcher parts = FORM.matcher(typed);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    MapText.quote(typed) + " is no threshold. Give FIGURE=N, as in click_to_move_ms_p99=100.");
        }
        LoadMetric metric = Stream.of(LoadMetric.values())
                .filter(known -> MapText.key(known.toString()).equals(MapText.key(parts.group("figure"))))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(MapText.quote(parts.group("figure"))
                        + " is no figure. Give one of " + List.of(LoadMetric.values()) + "."));
        return new MetricThreshold(metric, isMost, Double.parseDouble(parts.group("bound")));
    }

    /**
     * Describes the failure, if any. A metric that was not measured fails too, or a test that did nothing would pass.
     */
    Optional<String> missedBy(@Nullable Number measured) {
        if (measured != null && (isMaximum ? measured.doubleValue() <= bound : measured.doubleValue() >= bound)) {
            return Optional.empty();
        }
        return Optional.of("%s must be at %s %s, but %s."
                .formatted(
                        metric,
                        isMaximum ? "most" : "least",
                        BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString(),
                        measured == null ? "was not measured" : "is " + measured));
    }
}
