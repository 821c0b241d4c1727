package dev.ninegrid.bench.bugs;

import com.google.gson.JsonObject;
import dev.ninegrid.bench.harness.MarkdownTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Plants each bug in a copy of Gem Hunt, and reports what {@code ninegrid simulate} makes of it. */
public final class PlantedBugReport {
    private static final int MAX_STEPS = 20;

    private PlantedBugReport() {}

    /** The arguments are the source tree's root, Ninegrid's jar, an empty folder, and the bugs to plant if not all. */
    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        String jar = arguments[1];
        List<PlantedBug> bugs = arguments.length == 3
                ? List.of(PlantedBug.values())
                : Stream.of(arguments).skip(3).map(PlantedBug::byId).toList();
        var table =
                new MarkdownTable("Bug", List.of("File", "Found", "Search, s", "Steps", "Shrunk to", "Shrinking, s"));
        int found = 0;
        int shrunk = 0;
        for (PlantedBug bug : bugs) {
            System.err.println("Planting " + bug.id());
            var copy = new GemHuntCopy(root, Path.of(arguments[2], bug.id()));
            copy.plant(bug);
            copy.build(jar);
            SimulateRun run = SimulateRun.of(jar, copy.folder());
            addRow(table, bug, run);
            if (run.hasFound(bug) && run.secondsSearched() <= SimulateRun.SECONDS_TO_SEARCH) {
                found++;
                shrunk += run.shrunkSteps() <= MAX_STEPS ? 1 : 0;
            }
        }
        System.out.println(table);
        System.out.printf(
                "Found %d of %d within %d s each, and shrank %d of those to %d steps or fewer.%n",
                found, bugs.size(), SimulateRun.SECONDS_TO_SEARCH, shrunk, MAX_STEPS);
    }

    private static void addRow(MarkdownTable table, PlantedBug bug, SimulateRun run) {
        String verdict = run.failure()
                .map(failure -> run.hasFound(bug) ? "Yes" : "Another: " + failure.get("message"))
                .orElse("No");
        table.add(bug.description, "`%s` | %s | %.1f", bug.fileName, verdict, run.secondsSearched());
        if (run.failure().isEmpty()) {
            table.add(bug.description, "| |");
            return;
        }
        JsonObject failure = run.failure().orElseThrow();
        table.add(
                bug.description,
                "%,d | %d | %.1f",
                failure.get("steps_before_shrinking").getAsInt(),
                run.shrunkSteps(),
                failure.get("shrink_seconds").getAsDouble());
    }
}
