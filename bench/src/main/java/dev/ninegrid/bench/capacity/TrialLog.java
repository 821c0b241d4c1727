package dev.ninegrid.bench.capacity;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** The trials of a run in their order, on disk, so that an hour's run need not start over after an interruption. */
final class TrialLog {
    private static final Gson JSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();

    private final Path file;
    private final List<Outcome> outcomes = new ArrayList<>();
    private int next;

    interface Measurement {
        Outcome take() throws IOException, InterruptedException;
    }

    TrialLog(Path folder, boolean resuming) throws IOException {
        file = Files.createDirectories(folder).resolve("trials.jsonl");
        if (resuming) {
            Files.readAllLines(file).forEach(line -> outcomes.add(JSON.fromJson(line, Outcome.class)));
        } else {
            Files.writeString(file, "");
        }
    }

    /** Which trial comes next depends only on those before it, so its place in the log identifies it. */
    Outcome next(Measurement measurement) throws IOException, InterruptedException {
        if (next == outcomes.size()) {
            outcomes.add(measurement.take());
            Files.writeString(file, JSON.toJson(outcomes.get(next)) + "\n", StandardOpenOption.APPEND);
        }
        return outcomes.get(next++);
    }

    List<Outcome> all() {
        return List.copyOf(outcomes);
    }
}
