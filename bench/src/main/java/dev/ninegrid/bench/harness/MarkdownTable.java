package dev.ninegrid.bench.harness;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A Markdown table whose rows are each filled from left to right. */
public final class MarkdownTable {
    private final String title;
    private final List<String> columns;
    private final Map<String, List<String>> rows = new LinkedHashMap<>();

    public MarkdownTable(String title, List<String> columns) {
        this.title = title;
        this.columns = columns;
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    public void add(String row, String format, Object... values) {
        rows.computeIfAbsent(row, unseen -> new ArrayList<>()).add(String.format(Locale.ROOT, format, values));
    }

    @Override
    public String toString() {
        var text = new StringBuilder(line(title, columns));
        text.append("|---".repeat(columns.size() + 1)).append("|\n");
        rows.forEach((row, cells) -> text.append(line(row, cells)));
        return text.toString();
    }

    private static String line(String first, List<String> cells) {
        return "| " + first + " | " + String.join(" | ", cells) + " |\n";
    }
}
