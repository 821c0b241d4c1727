package dev.ninegrid.bench.capacity;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds how many players each server can hold, and what one player costs it. It prints a row for each trial. */
public final class CapacityReport {
    private static final Duration HOLD = Duration.ofSeconds(60);
    private static final Duration GLANCE = Duration.ofSeconds(15);
    private static final Duration LONG_WARM_UP = Duration.ofSeconds(90);
    private static final int FEW_PLAYERS = 1_000;

    private static final int MOST_PLAYERS = 18_000;
    private static final double STEP = 1.14;
    private static final double PRECISION = 1.07;

    private final ServerUnderTest.BenchFolders folders;
    private final Path results;
    private final TrialLog log;

    private CapacityReport(ServerUnderTest.BenchFolders folders, String results, boolean resuming) throws IOException {
        this.folders = folders;
        this.results = Path.of(results);
        log = new TrialLog(this.results, resuming);
    }

    /** Takes the project's folder, an empty one, and the arguments of {@code bench/capacity}. */
    public static void main(String[] arguments) throws Exception {
        var folders = new ServerUnderTest.BenchFolders(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.println(TrialResult.TABLE_HEADER);
        switch (arguments[2]) {
            case "soak" -> StressTrials.soak(folders);
            case "overload" -> StressTrials.overload(Integer.parseInt(arguments[3]), folders);
            case "try" -> {
                var kind = ServerUnderTest.ServerKind.valueOf(arguments[3].toUpperCase(Locale.ROOT));
                var load = new Workload(Integer.parseInt(arguments[5]), arguments[4].equals("crowd"));
                Duration length = Duration.ofSeconds(Long.parseLong(arguments[6]));
                Duration warmUp =
                        arguments.length > 7 ? Duration.ofSeconds(Long.parseLong(arguments[7])) : warmUpFor(load);
                System.out.println(measure(kind, load, length, warmUp, folders).row());
            }
            case "resume" -> new CapacityReport(folders, arguments[3], true).runAll();
            default -> new CapacityReport(folders, arguments[2], false).runAll();
        }
        System.exit(0);
    }

    private void runAll() throws IOException, InterruptedException {
        var held = new ArrayList<TrialResult>();
        for (ServerUnderTest.ServerKind kind : ServerUnderTest.ServerKind.values()) {
            mostHeldBy(kind, firstGuess(kind, held)).ifPresent(held::add);
        }
        // At half load Ninegrid still writes each frame by itself, as bare Netty does.
        int half = held.isEmpty() ? FEW_PLAYERS : held.get(0).players() / 2;
        for (int players : new int[] {400, 4_000, half}) {
            run(ServerUnderTest.ServerKind.NINEGRID, Workload.town(players), GLANCE.multipliedBy(2));
        }
        run(ServerUnderTest.ServerKind.NETTY, Workload.town(half), GLANCE.multipliedBy(2));
        run(ServerUnderTest.ServerKind.COLYSEUS, Workload.crowd(500), GLANCE.multipliedBy(2));
        run(ServerUnderTest.ServerKind.NINEGRID, Workload.crowd(500), GLANCE.multipliedBy(2));
        run(ServerUnderTest.ServerKind.NINEGRID, Workload.crowd(1_500), HOLD);

        System.out.println("\nThe most that each holds:\n\n" + TrialResult.TABLE_HEADER);
        held.forEach(result -> System.out.println(result.row()));
        Set<String> unfinished = log.all().stream()
                .filter(TrialResult::isLimitedByLoad)
                .filter(trial -> held.stream()
                        .anyMatch(most -> most.server().equals(trial.server())
                                && trial.players() > most.players()
                                && trial.players() <= PRECISION * most.players() + 50))
                .map(TrialResult::server)
                .collect(Collectors.toSet());
        unfinished.forEach(server -> System.out.println(server + " may hold more: the load generator was the limit."));
        Files.writeString(results.resolve("capacity.svg"), CapacityChart.of(held, unfinished));
        Files.writeString(
                results.resolve("capacity.json"),
                new GsonBuilder()
                        .setPrettyPrinting()
                        .create()
                        .toJson(Map.of(
                                "held", jsonOf(held), "may_hold_more", unfinished, "trials", jsonOf(log.all()))));
        System.out.println("\nWrote capacity.json and capacity.svg in " + results);
    }

    /** The starting point of the search, scaled by the first server's result, which shows how fast the machine is. */
    private static double firstGuess(ServerUnderTest.ServerKind kind, List<TrialResult> held) {
        return held.isEmpty()
                ? 3_500
                : held.get(0).players() * (kind == ServerUnderTest.ServerKind.COLYSEUS ? 0.45 : 0.85);
    }

    private static List<JsonObject> jsonOf(List<TrialResult> outcomes) {
        return outcomes.stream().map(TrialResult::toJson).toList();
    }

    /**
     * Steps the load up or down until the outcome changes, and then bisects. Only a full minute's trial counts. The
     * steps are small because a load far past the limit takes minutes to join.
     */
    private Optional<TrialResult> mostHeldBy(ServerUnderTest.ServerKind kind, double guess)
            throws IOException, InterruptedException {
        int holds = 0;
        int fails = MOST_PLAYERS;
        for (double next = guess; fails > PRECISION * holds + 50; ) {
            int players = (int) Math.round(next / 50) * 50;
            if (run(kind, Workload.town(players), GLANCE).holds()) {
                holds = players;
            } else {
                fails = players;
            }
            double between = (holds + fails) / 2.0;
            next = holds == players ? Math.min(between, STEP * holds) : Math.max(between, fails / STEP - 50);
        }
        for (; holds > 0; holds = holds * 95 / 5_000 * 50) {
            TrialResult minute = run(kind, Workload.town(holds), HOLD);
            if (minute.holds()) {
                return Optional.of(minute);
            }
        }
        return Optional.empty();
    }

    /** A trial that failed while the hypervisor took CPU from the machine is repeated once. */
    private TrialResult run(ServerUnderTest.ServerKind kind, Workload load, Duration length)
            throws IOException, InterruptedException {
        TrialResult first = runOnce(kind, load, length);
        return first.isDisturbed() ? runOnce(kind, load, length) : first;
    }

    private TrialResult runOnce(ServerUnderTest.ServerKind kind, Workload load, Duration length)
            throws IOException, InterruptedException {

        TrialResult result = log.next(() -> measure(kind, load, length, warmUpFor(load), folders));
        System.out.println(result.row());
        return result;
    }

    /** With fewer players, the JIT compiler needs longer to find the hot code. */
    private static Duration warmUpFor(Workload load) {
        return load.players() < FEW_PLAYERS ? LONG_WARM_UP : Trial.WARM_UP;
    }

    private static TrialResult measure(
            ServerUnderTest.ServerKind kind,
            Workload load,
            Duration length,
            Duration warmUp,
            ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        try (var trial = new Trial(kind, load, folders)) {
            trial.fill(warmUp);
            return trial.measure(length);
        }
    }
}
