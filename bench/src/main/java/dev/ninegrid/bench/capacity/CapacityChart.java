package dev.ninegrid.bench.capacity;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Bars of the players held, as SVG. */
final class CapacityChart {
    private static final int BAR_PITCH = 36;
    private static final int LONGEST_BAR = 420;

    private CapacityChart() {}

    static String of(List<TrialResult> held, Set<String> mayHoldMore) {
        int most = held.stream().mapToInt(TrialResult::players).max().orElse(1);
        var bars = new StringBuilder();
        for (int index = 0; index < held.size(); index++) {
            TrialResult one = held.get(index);
            int length = LONGEST_BAR * one.players() / most;
            bars.append(String.format(
                    Locale.ROOT,
                    """
                <g transform="translate(0 %d)"><text x="120" y="18" text-anchor="end">%s</text><rect x="130" width="%d" height="26" fill="%s"/><text x="%d" y="18">%,d%s</text></g>
                """,
                    46 + index * BAR_PITCH,
                    one.server(),
                    length,
                    one.checksums() > 0 ? "#e0a020" : "#8090a8",
                    138 + length,
                    one.players(),
                    mayHoldMore.contains(one.server()) ? "+" : ""));
        }
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="620" height="%d" font-family="sans-serif" font-size="14">
            <rect width="100%%" height="100%%" fill="white"/><text x="130" y="28" font-weight="bold">Players held on one core, in the town</text>
            %s</svg>
            """.formatted(52 + held.size() * BAR_PITCH, bars);
    }
}
