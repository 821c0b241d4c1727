package dev.ninegrid.fx.settings;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The workbench's saved state.
 *
 * @param tools the names of the enabled tools. Unknown names are kept, because a newer version may have written them
 */
public record WorkbenchLayout(boolean open, int width, List<String> tools) {
    public static final int MIN_WIDTH = 380;
    public static final int MAX_WIDTH = 900;
    public static final WorkbenchLayout DEFAULT = new WorkbenchLayout(false, MIN_WIDTH, List.of());

    public WorkbenchLayout {
        width = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, width));
        tools = tools == null
                ? List.of()
                : tools.stream()
                        .filter(Objects::nonNull)
                        .map(tool -> tool.strip().toLowerCase(Locale.ROOT))
                        .distinct()
                        .sorted()
                        .toList();
    }

    public WorkbenchLayout withOpen(boolean on) {
        return new WorkbenchLayout(on, width, tools);
    }

    public WorkbenchLayout withWidth(int next) {
        return new WorkbenchLayout(open, next, tools);
    }

    public WorkbenchLayout withTool(String tool, boolean on) {
        return new WorkbenchLayout(
                open,
                width,
                Stream.concat(tools.stream(), Stream.of(tool))
                        .filter(one -> on || !one.equals(tool))
                        .toList());
    }
}
