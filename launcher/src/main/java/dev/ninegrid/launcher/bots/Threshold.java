package dev.ninegrid.launcher.bots;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The least or the most that a figure may be. */
public record Threshold(Figure figure, boolean isMost, double bound) {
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
