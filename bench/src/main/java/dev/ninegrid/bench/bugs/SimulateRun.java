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
            return parse(process.output());
        }
    }

    static SimulateRun parse(String json) {
        return new SimulateRun(JsonParser.parseString(json).getAsJsonObject());
    }

    double secondsSearched() {
        return report.get("seconds").getAsDouble();
    }

    Optional<JsonObject> failure() {
        return Optional.ofNullable(report.get("failure"))
                .filter(JsonElement::isJsonObject)
                .map(JsonElement::getAsJsonObject);
    }

    boolean hasFound(PlantedBug bug) {
        return failure()
                .filter(failure -> failure.get("message").getAsString().contains(bug.symptom))
                .isPresent();
    }

    int shrunkSteps() {
        return failure().orElseThrow().getAsJsonArray("steps").size();
    }
}
