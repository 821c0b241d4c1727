package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadPlayer;
import dev.ninegrid.bench.harness.Samples;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** Offers players to a server from the moment that it listens, as after a restart. Nobody tries twice. */
final class ColdStart {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    /** The last player has the rest of the limit to get in. */
    private static final Duration ARRIVING = Duration.ofSeconds(28);

    private static final int REHEARSAL_PLAYERS = 2_000;

    private ColdStart() {}

    private record Admission(LoadPlayer player, long askedNanos, long joinedNanos) {}

    /** Real players do not share one cold JVM, so the generator first fills another server, which is then stopped. */
    private static void warmUpGenerator(ServerUnderTest.ServerKind kind, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        try (var rehearsal = new Trial(kind, Workload.town(REHEARSAL_PLAYERS), folders)) {
            for (int asked = 0; asked < REHEARSAL_PLAYERS; asked += REHEARSAL_PLAYERS / 20) {
                rehearsal.join(REHEARSAL_PLAYERS / 20);
            }
        }
    }

    static void run(ServerUnderTest.ServerKind kind, int players, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        warmUpGenerator(kind, folders);
        try (var trial = new Trial(kind, Workload.town(players), folders)) {
            Queue<Admission> admissions = new ConcurrentLinkedQueue<>();
            Map<String, Integer> refusals = new ConcurrentHashMap<>();
            var answers = new ArrayList<CompletableFuture<?>>();
            long start = System.nanoTime();
            TrialResult arriving = trial.measure(players, () -> {
                for (int index = 0; index < players; index++) {
                    long due = start + ARRIVING.toNanos() * index / players;
                    TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
                    LoadPlayer player = trial.newPlayer();
                    answers.add(player.join()
                            .orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS)
                            .handle((joined, failure) -> failure == null
                                    ? admissions.add(new Admission(player, due, System.nanoTime()))
                                    : refusals.merge(String.valueOf(failure), 1, Integer::sum)));
                }
                answers.forEach(CompletableFuture::join);
                admissions.forEach(admission -> trial.add(admission.player()));
            });
            System.out.println(arriving.row() + " while they arrive");
            System.out.println(trial.measure(CapacitySearch.GLANCE).row() + " straight afterward");
            System.out.printf(
                    Locale.ROOT,
                    "%nOf %,d players, %,d joined within %d s, and %,d were refused. A join took %.0f ms at 99%%.%n",
                    players,
                    admissions.stream()
                            .filter(admission -> admission.joinedNanos() - start <= LIMIT.toNanos())
                            .count(),
                    LIMIT.toSeconds(),
                    players - admissions.size(),
                    admissions.isEmpty()
                            ? Double.NaN
                            : Samples.percentile(
                                    admissions.stream()
                                            .mapToDouble(one -> (one.joinedNanos() - one.askedNanos()) / 1e6),
                                    99));
            refusals.forEach((reason, count) -> System.out.println(count + ": " + reason));
        }
    }
}
