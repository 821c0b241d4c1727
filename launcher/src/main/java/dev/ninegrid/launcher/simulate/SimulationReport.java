package dev.ninegrid.launcher.simulate;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.simulation.explore.SearchTotals;
import dev.ninegrid.simulation.explore.SeedResult;
import dev.ninegrid.simulation.shrink.Shrinker;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Words the result of a search, as lines of text or as JSON.
 *
 * @param took the time of the search, without shrinking
 */
record SimulationReport(SearchTotals totals, Duration took) {
    private static final int MAX_STEPS_SHOWN = 40;
    private static final int MAX_STACK_LINES = 8;

    static String progressOf(SearchTotals totals) {
        return format(
                "%s, %s of play, %d of %d handlers reached",
                counted(totals.seeds(), "seed"), playTimeOf(totals), totals.reached(), totals.handlers());
    }

    List<String> successLines() {
        var lines = new ArrayList<String>();
        lines.add(format(
                "No failure in %s: %s and %s of play, in %.1f s.",
                counted(totals.seeds(), "seed"), counted(totals.steps(), "step"), playTimeOf(totals), seconds(took)));
        if (totals.handlers() == 0) {
            lines.add("The game has no handlers, so only the engine was tested. Has it been built with 'mvn package'?");
        } else if (totals.unreached().isEmpty()) {
            lines.add(format("Reached every handler (%d).", totals.handlers()));
        } else {
            lines.add(format("Reached %d of %d handlers. These never ran:", totals.reached(), totals.handlers()));
            totals.unreached().forEach(handler -> lines.add("  " + handler));
        }
        return lines;
    }

    /** What is known before shrinking. */
    List<String> failureLines(SeedResult failed) {
        Failure failure = failed.failure().orElseThrow();
        var lines = new ArrayList<String>();
        lines.add(format(
                "Seed %d failed after %.1f s, at step %d:",
                failed.seed(), seconds(took), failed.steps().size()));
        failure.message().lines().forEach(line -> lines.add("  " + line));
        causeOf(failure).forEach(line -> lines.add("  " + line));
        return lines;
    }

    /** @param again the command that plays the failed seed */
    List<String> exportLines(SeedResult failed, FailureExporter.Export export, String again) {
        List<Step> steps = export.reproduction().steps();
        var lines = new ArrayList<String>();
        lines.add("");
        lines.add(headingOf(export));
        int first = Math.max(0, steps.size() - MAX_STEPS_SHOWN);
        if (first > 0) {
            lines.add(format("  (The test has the first %s too.)", counted(first, "step")));
        }
        for (int index = first; index < steps.size(); index++) {
            lines.add(format("%4d. %s", index + 1, steps.get(index).describe()));
        }
        String message = export.reproduction().failure().message();
        if (!message.equals(failed.failure().orElseThrow().message())) {
            message.lines().forEach(line -> lines.add("  " + line));
        }
        lines.add("");
        export.test().ifPresent(file -> lines.add("Test:       " + file));
        export.recordings().forEach(file -> lines.add("Recording:  " + file));
        lines.add("Run again:  " + again);
        lines.addAll(export.problems());
        return lines;
    }

    private static String headingOf(FailureExporter.Export export) {
        int count = export.reproduction().steps().size();
        String steps = counted(count, "step");
        Shrinker.End end = export.shrinking().orElse(null);
        if (end == Shrinker.End.NOT_REPEATABLE) {
            return "These steps did not fail again, so they are not shrunk. The rules may depend on the real time, a"
                    + " file or a Random of their own; use zone.random() and timers.";
        }
        if (count == 0) {
            return "It fails as the game starts, with no player.";
        }
        if (end == null) {
            return "The " + steps + ", not shrunk:";
        }
        return end == Shrinker.End.MINIMAL
                ? "Shrunk to " + steps + ":"
                : "Shrunk to " + steps + ", where the budget for shrinking ran out:";
    }

    /** The root cause, and its stack down to the engine's call of the game. */
    private static List<String> causeOf(Failure failure) {
        if (failure.cause() == null || failure.kind() == Failure.Kind.INVARIANT) {
            return List.of();
        }
        Throwable root = ExceptionUtils.getRootCause(failure.cause());
        Stream<String> stack = Stream.of(root.getStackTrace())
                .takeWhile(frame -> failure.kind() != Failure.Kind.HANDLER
                        || !frame.getClassName().matches(".*\\.rules\\.(HandlerDispatcher|RuleSet).*"))
                .limit(MAX_STACK_LINES)
                .map(frame -> format(
                        "  at %s.%s(%s:%d)",
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
        String summary = root.toString();
        return Stream.concat(failure.message().contains(summary) ? Stream.empty() : summary.lines(), stack)
                .toList();
    }

    JsonObject toJson(FailureExporter.@Nullable Export export) {
        var json = new JsonObject();
        json.addProperty("ok", totals.failed().isEmpty());
        json.addProperty("seeds", totals.seeds());
        json.addProperty("steps", totals.steps());
        json.addProperty("game_seconds", totals.frames() / FrameRate.PER_SECOND);
        json.addProperty("seconds", seconds(took));
        json.addProperty("digest", format("%016x", totals.digest()));
        json.addProperty("handlers", totals.handlers());
        var unreached = new JsonArray();
        for (HandlerId handler : totals.unreached()) {
            var entry = new JsonObject();
            entry.addProperty("handler", handler.description());
            entry.addProperty("site", handler.site());
            unreached.add(entry);
        }
        json.add("unreached", unreached);
        if (export != null) {
            json.add("failure", toJson(totals.failed().orElseThrow(), export));
        }
        return json;
    }

    private static JsonObject toJson(SeedResult failed, FailureExporter.Export export) {
        Failure failure = export.reproduction().failure();
        var json = new JsonObject();
        json.addProperty("seed", failed.seed());
        json.addProperty("kind", lowerCase(failure.kind()));
        json.addProperty("message", failure.message());
        json.add("cause", arrayOf(causeOf(failure).stream().map(String::strip)));
        json.addProperty("steps_before_shrinking", failed.steps().size());
        json.add("steps", arrayOf(export.reproduction().steps().stream().map(Step::describe)));
        json.addProperty(
                "shrink", export.shrinking().map(SimulationReport::lowerCase).orElse("none"));
        json.addProperty("shrink_seconds", seconds(export.took()));
        export.test().ifPresent(file -> json.addProperty("test", file.toString()));
        json.add("recordings", arrayOf(export.recordings().stream().map(Path::toString)));
        json.add("problems", arrayOf(export.problems().stream()));
        return json;
    }

    private static JsonArray arrayOf(Stream<String> texts) {
        var array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String playTimeOf(SearchTotals totals) {
        double minutes = totals.frames() / (60.0 * FrameRate.PER_SECOND);
        return minutes < 120 ? format("%.0f min", minutes) : format("%,.1f h", minutes / 60);
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }

    private static String counted(long count, String noun) {
        return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String template, Object... arguments) {
        return String.format(Locale.ROOT, template, arguments);
    }
}
