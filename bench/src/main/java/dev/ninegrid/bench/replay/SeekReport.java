package dev.ninegrid.bench.replay;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingVerification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Times opening, seeking and verifying a recording. Recording and replaying run in separate JVMs, so that the first
 * seeks are cold.
 */
public final class SeekReport {
    private static final int SEEKS = 1_000;

    private SeekReport() {}

    /** Takes "record FOLDER PLAYERS", which prints the file's name, or "seek FILE". */
    public static void main(String[] arguments) throws Exception {
        Path path = Path.of(arguments[1]);
        System.out.println(
                arguments[0].equals("record")
                        ? RecordingGenerator.make(path, Integer.parseInt(arguments[2]))
                        : row(path));
    }

    private static String row(Path file) throws IOException {
        long start = System.nanoTime();
        Recording recording = Recording.open(file);
        ReplayClient replay = new ReplayClient(recording, Runnable::run).begin(event -> {
            if (event instanceof ClientEvent.Closed closed) {
                throw new IllegalStateException(closed.toString());
            }
        });
        double opening = millisSince(start);

        var random = new SplittableRandom(1);
        double[] toView = new double[SEEKS];
        double[] toHistory = new double[SEEKS];
        for (int seek = 0; seek < SEEKS; seek++) {
            start = System.nanoTime();
            replay.seek(random.nextLong(recording.start(), recording.end()));
            toView[seek] = millisSince(start);
            var unusedGauges = replay.stats();
            var unusedHistory = replay.journal();
            toHistory[seek] = millisSince(start);
        }

        start = System.nanoTime();
        RecordingVerification verification = RecordingVerification.verify(recording);
        return String.format(
                Locale.ROOT,
                "| %d | %,d | %.0f | %.0f | %s | %s | %.1f |",
                replay.view().orElseThrow().units().size(),
                verification.frames(),
                Files.size(file) / 1e6,
                opening,
                spread(toView),
                spread(toHistory),
                millisSince(start) / 1_000);
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    private static String spread(double[] times) {
        Arrays.sort(times);
        return String.format(
                Locale.ROOT, "%.1f, %.0f, %.0f", times[SEEKS / 2], times[SEEKS * 99 / 100], times[SEEKS - 1]);
    }
}
