package dev.ninegrid.bench.capacity;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Runs town trials on one server by adding and removing players, which saves a start and a warm-up for each. */
final class WarmServer implements AutoCloseable {
    /** A map is sized for a number of players. Beyond this, each would see too many or too few others. */
    private static final double MAX_DEVIATION = 0.11;

    /** A zone that is a second late gives up the lost time, after which no frame could be timed. */
    private static final double MAX_LATE_MS = 900;

    private static final Duration SETTLE = Duration.ofSeconds(5);

    private final ServerUnderTest.ServerKind kind;
    private final ServerUnderTest.BenchFolders folders;
    private @Nullable Trial trial;
    private int sizedFor;

    WarmServer(ServerUnderTest.ServerKind kind, ServerUnderTest.BenchFolders folders) {
        this.kind = kind;
        this.folders = folders;
    }

    TrialResult measure(int players, Duration length) throws IOException, InterruptedException {
        if (trial != null && Math.abs(players - sizedFor) <= MAX_DEVIATION * sizedFor) {
            trial.resize(players, SETTLE);
        } else {
            close();
            sizedFor = players;
            trial = new Trial(kind, Workload.town(players), folders);
            trial.fill(Trial.warmUpFor(players));
        }
        TrialResult result = trial.measure(length);
        if (result.lateMsP99() > MAX_LATE_MS || result.desyncs() > 0) {
            close();
        }
        return result;
    }

    @Override
    public void close() {
        if (trial != null) {
            trial.close();
            trial = null;
        }
    }
}
