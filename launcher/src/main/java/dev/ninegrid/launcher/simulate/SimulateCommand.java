package dev.ninegrid.launcher.simulate;

import com.google.gson.JsonObject;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.cli.FlagRanges;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.cli.ProgressPrinter;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.simulation.explore.RunSettings;
import dev.ninegrid.simulation.explore.SearchTotals;
import dev.ninegrid.simulation.explore.SeedResult;
import dev.ninegrid.simulation.explore.SeedSearch;
import dev.ninegrid.simulation.shrink.RegressionTestWriter;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Searches a game for bugs, and reports the first that it finds. */
@Command(
        name = "simulate",
        description = "Plays a game with seeded players and faults, far faster than real time, to find its bugs.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class SimulateCommand implements Callable<Integer> {
    private static final int DEFAULT_SEEDS = 20;
    private static final int MAX_SEEDS = 100_000_000;
    private static final int MAX_PLAYERS = 100;
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_THREADS = 16;
    private static final long HEAP_PER_THREAD = 128L << 20;
    private static final Duration HANDLER_LIMIT = Duration.ofSeconds(10);

    private final Terminal terminal;

    @Spec
    private CommandSpec spec;

    @Option(names = "--game", paramLabel = "DIR", description = "The game's folder. Default: the bundled game.")
    private @Nullable Path game;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "How many seeds to play. Default: " + DEFAULT_SEEDS
                    + "; with --seconds as many as fit, and otherwise with --seed only that one.")
    private @Nullable Integer seeds;

    @Option(names = "--seed", paramLabel = "S", description = "The first seed. Default: 1.")
    private @Nullable Long seed;

    @Option(names = "--seconds", paramLabel = "S", description = "Stops searching after about this much real time.")
    private @Nullable Double seconds;

    @Option(names = "--players", paramLabel = "N", description = "The players of each seed. Default: 1 to 4.")
    private @Nullable Integer players;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "The length of each seed's run. Default: short for most seeds, and long for every twentieth.")
    private @Nullable Integer steps;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where a failure's test and recordings go. Default: target/simulate in the game's folder.")
    private @Nullable Path out;

    @Option(names = "--export-test", paramLabel = "FILE", description = "Writes a failure's JUnit test to this file.")
    private @Nullable Path testFile;

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    public SimulateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws GameException, IOException, InterruptedException {
        int count = seedCount();
        var settings =
                new RunSettings(inRange("--players", players, MAX_PLAYERS), inRange("--steps", steps, MAX_STEPS));
        Duration limit = seconds == null ? null : FlagRanges.seconds(spec, "--seconds", seconds, 1);
        FailureExporter.Destination destination = destination();
        // Java can tell whether standard output is a terminal, but not whether standard error is.
        var status = new StatusLine(new ProgressPrinter(
                terminal.err(), Terminal.ansi().enabled() && !json && count > 1 ? terminal.out() : null));
        try (var output = new GameOutput()) {
            // Whoever asks for one seed is looking into it, perhaps with println.
            if (count == 1) {
                output.show();
            } else {
                output.discard();
            }
            SimulatedGame loaded = load();
            // Loading does not count, or a short search might end before its first step.
            Duration deadline = limit == null ? null : status.elapsed().plus(limit);
            SearchTotals totals = new SeedSearch(loaded, settings, threads(), HANDLER_LIMIT)
                    .run(
                            seed == null ? 1 : seed,
                            count,
                            () -> deadline != null && status.elapsed().compareTo(deadline) >= 0,
                            soFar -> status.update(() -> SimulationReport.progressOf(soFar)));
            output.discard();
            return report(
                    new SimulationReport(totals, status.elapsed()),
                    new FailureExporter(loaded, destination, status),
                    status);
        } finally {
            status.erase();
        }
    }

    private int report(SimulationReport report, FailureExporter exporter, StatusLine status)
            throws InterruptedException {
        SeedResult failed = report.totals().failed().orElse(null);
        FailureExporter.Export export = null;
        if (failed == null) {
            printText(report.successLines(), status);
        } else {
            printText(report.failureLines(failed), status);
            export = exporter.export(failed);
            printText(report.exportLines(failed, export, commandFor(failed.seed())), status);
        }
        if (json) {
            terminal.out().println(report.toJson(export));
        }
        return failed == null ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void printText(List<String> lines, StatusLine status) {
        if (!json) {
            status.erase();
            lines.forEach(line -> terminal.out().println(UntrustedText.printable(line)));
        }
    }

    private SimulatedGame load() throws GameException {
        try {
            SimulatedGame loaded = GameSelection.simulated(game);
            UserMessage.englishOf(loaded.loaded().warnings())
                    .forEach(warning -> terminal.printNote("Warning: " + warning));
            return loaded;
        } catch (GameException broken) {
            if (json) {
                var failure = new JsonObject();
                failure.addProperty("ok", false);
                failure.addProperty("error", broken.getMessage());
                terminal.out().println(failure);
            }
            throw broken;
        }
    }

    private int seedCount() {
        int count = inRange("--seeds", seeds, MAX_SEEDS)
                .orElse(seconds != null ? MAX_SEEDS : seed != null ? 1 : DEFAULT_SEEDS);
        if (seed != null && seed > Long.MAX_VALUE - (count - 1)) {
            throw new ParameterException(
                    spec.commandLine(), "--seed is too large for that many seeds. Give a lower one.");
        }
        return count;
    }

    private OptionalInt inRange(String flag, @Nullable Integer value, int most) {
        if (value == null) {
            return OptionalInt.empty();
        }
        FlagRanges.require(spec, flag, value, 1, most);
        return OptionalInt.of(value);
    }

    /** Checked before the search, so that a mistake does not show only after minutes. */
    private FailureExporter.Destination destination() throws IOException {
        if (out != null && Files.exists(out) && !Files.isDirectory(out)) {
            throw new ParameterException(spec.commandLine(), "--out needs a folder, and " + out + " is a file.");
        }
        if (testFile != null) {
            RegressionTestWriter.requireWritable(testFile);
        }
        Path folder = out != null
                ? out
                : (game == null ? Path.of("") : game)
                        .resolve("target")
                        .resolve("simulate")
                        .normalize();
        return new FailureExporter.Destination(folder, testFile, game == null ? null : ".");
    }

    private static int threads() {
        Runtime runtime = Runtime.getRuntime();
        long fitting = Math.max(1, runtime.maxMemory() / HEAP_PER_THREAD);
        return (int) Math.min(Math.min(runtime.availableProcessors(), MAX_THREADS), fitting);
    }

    private String commandFor(long failedSeed) {
        String folder = String.valueOf(game);
        return "ninegrid simulate"
                + (game == null ? "" : " --game " + (folder.contains(" ") ? '"' + folder + '"' : folder))
                + " --seed " + failedSeed
                + (players == null ? "" : " --players " + players)
                + (steps == null ? "" : " --steps " + steps);
    }
}
