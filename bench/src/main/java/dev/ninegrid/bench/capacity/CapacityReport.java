package dev.ninegrid.bench.capacity;

import static dev.ninegrid.bench.capacity.CapacitySearch.GLANCE;
import static dev.ninegrid.bench.capacity.CapacitySearch.HOLD;
import static dev.ninegrid.bench.capacity.CapacitySearch.PRECISION;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.ninegrid.bench.capacity.ServerUnderTest.ServerKind;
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
import java.util.stream.Stream;

/** Finds how many players each server can hold, and what one player costs it. It prints a row for each trial. */
public final class CapacityReport {
    private static final double STEP = 1.14;

    /** For a search that starts from a good estimate. */
    private static final double SMALL_STEP = 1.05;

    private static final int SMALL_TOWN = 400;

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
                var kind = ServerKind.named(arguments[3]);
                var load = new Workload(Integer.parseInt(arguments[5]), arguments[4].equals("crowd"));
                Duration length = Duration.ofSeconds(Long.parseLong(arguments[6]));
                Duration warmUp = arguments.length > 7
                        ? Duration.ofSeconds(Long.parseLong(arguments[7]))
                        : Trial.warmUpFor(load.players());
                System.out.println(measure(kind, load, length, warmUp, folders).row());
            }
            case "cold" -> ColdStart.run(ServerKind.named(arguments[3]), Integer.parseInt(arguments[4]), folders);
            case "gates" -> {
                int players = Integer.parseInt(arguments[3]);
                Duration warmUp = arguments.length > 5
                        ? Duration.ofSeconds(Long.parseLong(arguments[5]))
                        : Trial.warmUpFor(players);
                GateThreadsReport.run(players, warmUp, Duration.ofSeconds(Long.parseLong(arguments[4])), folders);
            }
            case "compare" ->
                new CapacityReport(
                                folders,
                                arguments.length > 5
                                        ? arguments[5]
                                        : folders.root().resolve("bench/target").toString(),
                                false)
                        .compare(Integer.parseInt(arguments[3]), Integer.parseInt(arguments[4]));
            case "resume" -> new CapacityReport(folders, arguments[3], true).runAll();
            default -> new CapacityReport(folders, arguments[2], false).runAll();
        }
        System.exit(0);
    }

    private void runAll() throws IOException, InterruptedException {
        var held = new ArrayList<TrialResult>();
        for (ServerKind kind : List.of(ServerKind.NINEGRID, ServerKind.TLS, ServerKind.NETTY, ServerKind.COLYSEUS)) {
            Optional<TrialResult> most = CapacitySearch.mostHeld(
                    firstGuess(kind, held), STEP, (players, length) -> run(kind, Workload.town(players), length));
            most.ifPresent(held::add);
            if (kind.isNinegrid() && most.isPresent()) {
                runAtHalf(kind, most.get());
            }
        }
        for (ServerKind kind : ServerKind.values()) {
            countBytes(kind);
        }
        int half = held.isEmpty() ? SMALL_TOWN : held.get(0).players() / 2;
        run(ServerKind.NETTY, Workload.town(half), GLANCE.multipliedBy(2));
        run(ServerKind.COLYSEUS, Workload.crowd(500), GLANCE.multipliedBy(2));
        run(ServerKind.NINEGRID, Workload.crowd(500), GLANCE.multipliedBy(2));
        run(ServerKind.NINEGRID, Workload.crowd(1_500), HOLD);
        report(held);
    }

    /** Compares only encrypted Ninegrid and Colyseus, each on a server that stays warm, from estimates of what they hold. */
    private void compare(int ninegridGuess, int colyseusGuess) throws IOException, InterruptedException {
        Optional<TrialResult> ninegrid = mostHeldWhenWarm(ServerKind.TLS, ninegridGuess);
        Optional<TrialResult> colyseus = mostHeldWhenWarm(ServerKind.COLYSEUS, colyseusGuess);
        if (ninegrid.isPresent()) {
            runAtHalf(ServerKind.TLS, ninegrid.get());
        }
        countBytes(ServerKind.TLS_TCP);
        report(Stream.concat(ninegrid.stream(), colyseus.stream()).toList());
        if (ninegrid.isPresent() && colyseus.isPresent()) {
            System.out.printf(
                    Locale.ROOT,
                    "Ninegrid with TLS holds %.2f times the players of Colyseus.%n",
                    (double) ninegrid.get().players() / colyseus.get().players());
        }
    }

    private Optional<TrialResult> mostHeldWhenWarm(ServerKind kind, int guess)
            throws IOException, InterruptedException {
        try (var server = new WarmServer(kind, folders)) {
            return CapacitySearch.mostHeld(
                    guess, SMALL_STEP, (players, length) -> run(() -> server.measure(players, length)));
        }
    }

    /** On a fresh server, with the usual warm-up. */
    private void runAtHalf(ServerKind kind, TrialResult held) throws IOException, InterruptedException {
        run(kind, Workload.town(held.players() / 2), GLANCE.multipliedBy(2));
    }

    private void report(List<TrialResult> held) throws IOException {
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
    private static double firstGuess(ServerKind kind, List<TrialResult> held) {
        return held.isEmpty()
                ? 5_000
                : held.get(0).players() * (kind == ServerKind.COLYSEUS ? 0.27 : kind == ServerKind.NETTY ? 0.6 : 1);
    }

    private static List<JsonObject> jsonOf(List<TrialResult> outcomes) {
        return outcomes.stream().map(TrialResult::toJson).toList();
    }

    private TrialResult run(ServerKind kind, Workload load, Duration length) throws IOException, InterruptedException {
        return run(() -> measure(kind, load, length, Trial.warmUpFor(load.players()), folders));
    }

    /** A trial that failed while the hypervisor took CPU from the machine is repeated once. */
    private TrialResult run(TrialLog.TrialRun trial) throws IOException, InterruptedException {
        TrialResult first = runOnce(trial);
        return first.isDisturbed() ? runOnce(trial) : first;
    }

    private TrialResult runOnce(TrialLog.TrialRun trial) throws IOException, InterruptedException {
        TrialResult result = log.next(trial);
        System.out.println(result.row());
        return result;
    }

    /** Bytes depend on neither the size of the town nor the warm-up, as long as each frame is sent by itself. */
    private void countBytes(ServerKind kind) throws IOException, InterruptedException {
        runOnce(() -> measure(kind, Workload.town(SMALL_TOWN), GLANCE, Duration.ofSeconds(6), folders));
    }

    private static TrialResult measure(
            ServerKind kind, Workload load, Duration length, Duration warmUp, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        try (var trial = new Trial(kind, load, folders)) {
            trial.fill(warmUp);
            return trial.measure(length);
        }
    }
}
