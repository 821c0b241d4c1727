package dev.ninegrid.fx.settings;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How the workbench was left.
 *
 * @param tools the names of those that are on; one that only a newer Ninegrid knows is kept
 */
public record Layout(boolean open, int width, List<String> tools) {
    public static final int LEAST_WIDTH = 380;
    public static final int GREATEST_WIDTH = 900;
    public static final Layout USUAL = new Layout(false, LEAST_WIDTH, List.of());

    public Layout {
        width = Math.max(LEAST_WIDTH, Math.min(GREATEST_WIDTH, width));
        tools = tools == null
                ? List.of()
                : tools.stream()
                        .filter(Objects::nonNull)
                        .map(tool -> tool.strip().toLowerCase(Locale.ROOT))
                        .distinct()
                        .sorted()
                        .toList();
    }

    public Layout withOpen(boolean on) {
        return new Layout(on, width, tools);
    }

    public Layout withWidth(int next) {
        return new Layout(open, next, tools);
    }

    public Layout withTool(String tool, boolean on) {
        return new Layout(
                open,
                width,
                Stream.concat(tools.stream(), Stream.of(tool))
                        .filter(one -> on || !one.equals(tool))
                        .toList());
    }
}
