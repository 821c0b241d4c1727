package dev.ninegrid.bench.bugs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.bench.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code ninegrid simulate} has reported about a game, in a JVM of its own and with its default settings. */
record SimulateRun(JsonObject report) {
    static final int SECONDS_TO_SEARCH = 60;

    /** @param classPath of Ninegrid */
    static SimulateRun of(String classPath, Path game) throws IOException {
        return new SimulateRun(JsonParser.parseString(
                        ninegrid(classPath, "simulate", "--game", game, "--seconds", SECONDS_TO_SEARCH, "--json"))
                .getAsJsonObject());
    }

    /** Runs a command, and returns what it printed. */
    static String ninegrid(String classPath, Object... arguments) throws IOException {
        List<String> command = Stream.concat(
                        Stream.of(ChildProcess.tool("java"), "-cp", classPath, "dev.ninegrid.launcher.Main"),
                        Stream.of(arguments).map(String::valueOf))
                .toList();
        try (var process = new ChildProcess(command)) {
            return process.output();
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

    boolean hasFound(PlantedBug bug) {
        return failure()
                .filter(failure -> failure.get("message").getAsString().contains(bug.symptom))
                .isPresent();
    }

    int shrunkSteps() {
        return failure().orElseThrow().getAsJsonArray("steps").size();
    }
}
