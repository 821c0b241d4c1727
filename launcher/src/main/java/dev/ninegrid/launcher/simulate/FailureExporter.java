package dev.ninegrid.launcher.simulate;

import dev.ninegrid.simulation.explore.SeedResult;
import dev.ninegrid.simulation.explore.StallTimer;
import dev.ninegrid.simulation.shrink.FailureRecorder;
import dev.ninegrid.simulation.shrink.RegressionTestWriter;
import dev.ninegrid.simulation.shrink.Reproduction;
import dev.ninegrid.simulation.shrink.Shrinker;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Shrinks a failed run, and writes its test and recordings. Whatever goes wrong here, the failure is still reported. */
final class FailureExporter {
    /** Fewer steps may lead a handler into an endless loop that the whole run avoided. */
    private static final Duration LONGEST_RUN = Duration.ofMinutes(2);

    private final SimulatedGame game;
    private final Destination destination;
    private final StatusLine status;
    private final List<String> problems = new ArrayList<>();
    private volatile Shrinker.Progress progress = new Shrinker.Progress(0, 0, 0);

    /**
     * Where the files go.
     *
     * @param testFile null for a name of the exporter's choice in the folder
     * @param gameFolder as the test will see it; null for the bundled game
     */
    record Destination(
            Path folder, @Nullable Path testFile, @Nullable String gameFolder) {}

    /**
     * What has been made of a failure.
     *
     * @param shrinking how that ended; empty if it was not tried or broke off
     * @param problems sentences about what could not be done
     */
    record Export(
            Reproduction reproduction,
            Optional<Shrinker.End> shrinking,
            Duration took,
            Optional<Path> test,
            List<Path> recordings,
            List<String> problems) {}

    FailureExporter(SimulatedGame game, Destination destination, StatusLine status) {
        this.game = game;
        this.destination = destination;
        this.status = status;
    }

    Export export(SeedResult failed) throws InterruptedException {
        var whole =
                new Reproduction(failed.seed(), failed.steps(), failed.failure().orElseThrow());
        Duration start = status.elapsed();
        progress = new Shrinker.Progress(whole.steps().size(), 0, 0);
        // Each run of steps that hang would leave a thread behind.
        Optional<Shrinker.Result> shrunk = failed.hung()
                ? Optional.empty()
                : watch("shrink the steps", () -> Shrinker.shrink(game, whole, latest -> progress = latest));
        Duration took = status.elapsed().minus(start);
        Reproduction smallest = shrunk.map(Shrinker.Result::smallest).orElse(whole);
        Optional<Path> test = watch("write the test", () -> writeTest(smallest));
        List<Path> recordings = failed.hung()
                ? List.of()
                : watch("write the recording", () -> FailureRecorder.record(game, smallest, destination.folder()))
                        .orElse(List.of());
        return new Export(smallest, shrunk.map(Shrinker.Result::end), took, test, recordings, List.copyOf(problems));
    }

    private Path writeTest(Reproduction reproduction) throws IOException {
        Path file = destination.testFile();
        if (file == null) {
            return RegressionTestWriter.write(reproduction, destination.folder(), destination.gameFolder());
        }
        RegressionTestWriter.writeTo(reproduction, file, destination.gameFolder());
        return file;
    }

    /** Runs a job on another thread, since the game's code may never return. Empty if it fails or stalls. */
    private <T> Optional<T> watch(String job, Callable<T> work) throws InterruptedException {
        var task = new FutureTask<>(work);
        var thread = new Thread(task, "simulate");
        thread.setDaemon(true);
        thread.start();
        var timer = new StallTimer(() -> progress.runs());
        try {
            while (!timer.hasStalledFor(LONGEST_RUN)) {
                Optional<T> result = timer.poll(task);
                if (result.isPresent()) {
                    return result;
                }
                status.update(() -> String.format(
                        Locale.ROOT, "shrinking, %,d steps left after %,d runs", progress.steps(), progress.runs()));
            }
            problems.add("Cannot " + job + ": a run has not ended within " + LONGEST_RUN.toMinutes() + " minutes.");
        } catch (ExecutionException failed) {
            problems.add("Cannot " + job + ": " + failed.getCause());
        } finally {
            task.cancel(true);
        }
        return Optional.empty();
    }
}
