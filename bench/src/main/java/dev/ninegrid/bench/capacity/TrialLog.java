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
    private final List<TrialResult> results = new ArrayList<>();
    private int next;

    interface TrialRun {
        TrialResult take() throws IOException, InterruptedException;
    }

    TrialLog(Path folder, boolean resuming) throws IOException {
        file = Files.createDirectories(folder).resolve("trials.jsonl");
        if (resuming) {
            Files.readAllLines(file).forEach(line -> results.add(JSON.fromJson(line, TrialResult.class)));
        } else {
            Files.writeString(file, "");
        }
    }

    /** Which trial comes next depends only on those before it, so its place in the log identifies it. */
    TrialResult next(TrialRun measurement) throws IOException, InterruptedException {
        if (next == results.size()) {
            results.add(measurement.take());
            Files.writeString(file, JSON.toJson(results.get(next)) + "\n", StandardOpenOption.APPEND);
        }
        return results.get(next++);
    }

    List<TrialResult> all() {
        return List.copyOf(results);
    }
}
