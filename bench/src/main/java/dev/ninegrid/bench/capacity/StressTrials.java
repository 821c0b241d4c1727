package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The soak and overload trials, which only Ninegrid runs. */
final class StressTrials {
    private static final int SOAKED = 4_000;
    private static final int CHURN_PER_SECOND = 20;
    private static final int PHASE_SECONDS = 20;

    private StressTrials() {}

    static void soak(ServerUnderTest.BenchFolders folders) throws IOException, InterruptedException {
        try (var trial = new Trial(ServerUnderTest.ServerKind.NINEGRID, Workload.town(SOAKED), folders)) {
            trial.fill(Trial.WARM_UP);
            for (int minute = 2; minute <= 20; minute += 2) {
                long start = System.nanoTime();
                TrialResult result = trial.measure(SOAKED, () -> {
                    for (int second = 1; second <= 120; second++) {
                        trial.dismiss(CHURN_PER_SECOND, second % 2 == 0);
                        trial.join(SOAKED - trial.players());
                        TimeUnit.NANOSECONDS.sleep(start + TimeUnit.SECONDS.toNanos(second) - System.nanoTime());
                    }
                });
                System.out.println(result.row() + " minute " + minute + ": live heap / resident MB "
                        + trial.server.process.memory());
            }
        }
    }

    static void overload(int held, ServerUnderTest.BenchFolders folders) throws IOException, InterruptedException {
        try (var trial = new Trial(ServerUnderTest.ServerKind.NINEGRID, Workload.town(held), folders)) {
            trial.fill(Trial.WARM_UP);
            int before = trial.players();
            for (int tried = before; tried < 2 * held; tried += 20) {
                trial.join(20);
            }
            phase(
                    trial,
                    "%d more have tried, and %d got in. %s"
                            .formatted(2 * held - before, trial.players() - before, trial.refusal()));
            List<String> hog =
                    List.of("timeout", Integer.toString(4 * PHASE_SECONDS), "sh", "-c", "while :; do :; done");
            try (var unused = new ChildProcess(Stream.concat(ServerUnderTest.ON_ITS_CORE.stream(), hog.stream())
                    .toList())) {
                for (int round = 1; round <= 3; round++) {
                    phase(trial, "Another process competes for its core.");
                }
            }
            trial.dismiss(trial.players() - held / 2, true);
            trial.measurements.forgetClock();
            phase(trial, "That has ended, and half have left.");
            phase(
                    trial,
                    "Of 20 new players, " + trial.join(20) + " got in. Live heap / resident MB: "
                            + trial.server.process.memory());
        }
    }

    private static void phase(Trial trial, String remark) throws IOException, InterruptedException {
        System.out.println(trial.measure(trial.players(), () -> TimeUnit.SECONDS.sleep(PHASE_SECONDS))
                        .row() + " " + remark);
    }
}
