package dev.ninegrid.simulation.shrink;

import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.world.FrameRate;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a reproduction once more while its zones record.
 *
 * <p>A recording covers one zone, from a start of the server to its stop or crash. So a failure after a crash, or in a
 * second zone, has several: that of the zone that failed, and those that show how the players got there.
 */
public final class FailureRecorder {
    /** The recording goes on for this long, so that it shows the failure's effect. */
    private static final int FRAMES_AFTER_FAILURE = 2 * FrameRate.PER_SECOND;

    private static final int MAX_FILES = 8;

    /** A zone names its file by the time, its id and its map's title. */
    private static final Pattern DRAFT_NAME = Pattern.compile("(?:[0-9]+-){5}([0-9]+)-(.*)");

    private final Path drafts;
    /** Their names sort by the time at which they began. */
    private final NavigableSet<Path> withPlayers = new TreeSet<>();

    private FailureRecorder(Path drafts) {
        this.drafts = drafts;
    }

    /**
     * Writes recordings into a folder, under names that are not taken.
     *
     * @return that of the zone that failed, and then those of other zones with players, the latest first. A failure
     *     that belongs to no zone has only the latter
     */
    public static List<Path> record(SimulatedGame game, Reproduction reproduction, Path folder) throws IOException {
        var recorder = new FailureRecorder(Files.createTempDirectory("ninegrid-simulate"));
        try {
            List<Path> files = new ArrayList<>();
            for (Path draft : recorder.run(game, reproduction)) {
                files.add(keep(draft, Files.createDirectories(folder), reproduction.seed()));
            }
            return files;
        } finally {
            for (Path draft : recorder.draftFiles()) {
                Files.delete(draft);
            }
            Files.delete(recorder.drafts);
        }
    }

    private List<Path> run(SimulatedGame game, Reproduction reproduction) throws IOException {
        var serial = new AtomicLong();
        var config = new RecordingConfig(
                drafts,
                RecordingConfig.When.ALWAYS,
                Runnable::run,
                () -> Instant.ofEpochSecond(serial.incrementAndGet()),
                () -> game.loaded().published());
        Optional<Path> failed;
        try (var runner = new StepRunner(game, reproduction.seed(), config)) {
            for (Step step : reproduction.steps()) {
                runner.run(step);
                noteZonesWithPlayers(runner);
            }
            runner.runOn(FRAMES_AFTER_FAILURE);
            failed = latestDraftOf(runner.failure().map(Failure::zone).orElse(0));
        }
        List<Path> others = new ArrayList<>(withPlayers);
        Collections.reverse(others);
        return Stream.concat(failed.stream(), others.stream())
                .distinct()
                .limit(MAX_FILES)
                .toList();
    }

    private void noteZonesWithPlayers(StepRunner runner) throws IOException {
        for (var zone : runner.world().zones()) {
            if (!zone.api().players().isEmpty()) {
                latestDraftOf(zone.id()).ifPresent(withPlayers::add);
            }
        }
    }

    private Optional<Path> latestDraftOf(int zone) throws IOException {
        return draftFiles().stream()
                .filter(draft -> nameOf(draft).group(1).equals(Integer.toString(zone)))
                .max(Path::compareTo);
    }

    private List<Path> draftFiles() throws IOException {
        try (Stream<Path> files = Files.list(drafts)) {
            return files.toList();
        }
    }

    private static Matcher nameOf(Path draft) {
        Matcher name = DRAFT_NAME.matcher(draft.getFileName().toString().replace(RecordingWriter.EXTENSION, ""));
        if (!name.matches()) {
            throw new IllegalStateException("The name of " + draft + " does not tell its zone.");
        }
        return name;
    }

    private static Path keep(Path draft, Path folder, long seed) throws IOException {
        String stem = "seed" + seed + "-" + nameOf(draft).group(2);
        for (int number = 1; ; number++) {
            try {
                return Files.copy(
                        draft, folder.resolve(stem + (number == 1 ? "" : "-" + number) + RecordingWriter.EXTENSION));
            } catch (FileAlreadyExistsException taken) {
                // The next number may be free.
            }
        }
    }
}
