package dev.ninegrid.launcher.bots;

import dev.ninegrid.map.model.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The least or the most that a figure may be. */
public record Threshold(Figure figure, boolean isMost, double bound) {
    private static final Pattern FORM = Pattern.compile("(?<figure>[^=]+)=\\s*(?<bound>[0-9]{1,15}(\\.[0-9]+)?)\\s*");

    /** Throws an {@link IllegalArgumentException} with a sentence for the user. */
    public static Threshold parse(String typed, boolean isMost) {
        Matcher parts = FORM.matcher(typed);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    Text.quote(typed) + " is no threshold. Give FIGURE=N, as in click_to_move_ms_p99=100.");
        }
        Figure figure = Stream.of(Figure.values())
                .filter(known -> Text.key(known.toString()).equals(Text.key(parts.group("figure"))))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(Text.quote(parts.group("figure"))
                        + " is no figure. Give one of " + List.of(Figure.values()) + "."));
        return new Threshold(figure, isMost, Double.parseDouble(parts.group("bound")));
    }

    /** A figure that was not measured misses it too, or a test that did nothing would pass. */
    Optional<String> missedBy(@Nullable Number measured) {
        if (measured != null && (isMost ? measured.doubleValue() <= bound : measured.doubleValue() >= bound)) {
            return Optional.empty();
        }
        return Optional.of("%s must be at %s %s, but %s."
                .formatted(
                        figure,
                        isMost ? "most" : "least",
                        BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString(),
                        measured == null ? "was not measured" : "is " + measured));
    }
}
