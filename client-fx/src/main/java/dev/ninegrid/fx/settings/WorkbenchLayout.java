package dev.ninegrid.fx.settings;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The workbench's saved state.
 *
 * @param tools the names of the enabled tools. Unknown names are kept, because a newer version may have written them
 * @param heights by tool, for the panels that have been resized
 */
public record WorkbenchLayout(boolean open, int width, List<String> tools, Map<String, Integer> heights) {
    public static final int MIN_WIDTH = 380;
    public static final int MAX_WIDTH = 900;

    /** The height of a panel that has not been resized, and so is as tall as its content. */
    public static final int NATURAL_HEIGHT = 0;

    public static final WorkbenchLayout DEFAULT = new WorkbenchLayout(false, MIN_WIDTH, List.of(), Map.of());

    private static final int MIN_HEIGHT = 80;
    private static final int MAX_HEIGHT = 2_000;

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
        var resized = new TreeMap<String, Integer>();
        if (heights != null) {
            heights.forEach((tool, height) -> {
                if (height != null && height > NATURAL_HEIGHT) {
                    resized.put(tool, clampHeight(height));
                }
            });
        }
        heights = Collections.unmodifiableMap(resized);
    }

    public static int clampHeight(int height) {
        return Math.max(MIN_HEIGHT, Math.min(MAX_HEIGHT, height));
    }

    public int heightOf(String tool) {
        return heights.getOrDefault(tool, NATURAL_HEIGHT);
    }

    public WorkbenchLayout withHeight(String tool, int height) {
        var changed = new TreeMap<>(heights);
        changed.put(tool, height);
        return new WorkbenchLayout(open, width, tools, changed);
    }

    public WorkbenchLayout withOpen(boolean on) {
        return new WorkbenchLayout(on, width, tools, heights);
    }

    public WorkbenchLayout withWidth(int next) {
        return new WorkbenchLayout(open, next, tools, heights);
    }

    public WorkbenchLayout withTool(String tool, boolean on) {
        return new WorkbenchLayout(
                open,
                width,
                Stream.concat(tools.stream(), Stream.of(tool))
                        .filter(one -> on || !one.equals(tool))
                        .toList(),
                heights);
    }
}
