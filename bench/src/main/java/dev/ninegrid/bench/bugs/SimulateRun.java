package dev.ninegrid.bench.bugs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.bench.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What {@code ninegrid simulate} has reported about a game. */
record SimulateRun(JsonObject report) {
    static final int SECONDS_TO_SEARCH = 60;

    /** Runs the command in a JVM of its own, with its default settings. */
    static SimulateRun of(String jar, Path game) throws IOException {
        List<String> command = List.of(
                ChildProcess.tool("java"),
                "-jar",
                jar,
                "simulate",
                "--game",
                game.toString(),
                "--seconds",
                Integer.toString(SECONDS_TO_SEARCH),
                "--json");
        try (var process = new ChildProcess(command)) {
            return new SimulateRun(JsonParser.parseString(process.output()).getAsJsonObject());
        }
    }

    double secondsSearched() {
        return report.get("seconds").getAsDouble();
    }

    Optional<JsonObject> failure() {
        return Optional.ofNullable(report.get("failure"))
                .filter(JsonElement::isJsonObject)
                .map(JsonElement::getAsJsonObject);
    }

    /** A broken invariant is named in the failure's message, and an exception's own words are in its cause. */
    boolean hasFound(PlantedBug bug) {
        return failure()
                .filter(failure -> (failure.get("message") + " " + failure.get("cause")).contains(bug.symptom))
                .isPresent();
    }

    int shrunkSteps() {
        return failure().orElseThrow().getAsJsonArray("steps").size();
    }
}
