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

/** Finds what each server holds, and what a player costs it. It prints a row for each trial. */
public final class CapacityReport {
    private static final Duration HOLD = Duration.ofSeconds(60);
    private static final Duration GLANCE = Duration.ofSeconds(15);
    private static final Duration LONG_WARM_UP = Duration.ofSeconds(90);
    private static final int FEW_PLAYERS = 1_000;

    private static final int MOST_PLAYERS = 18_000;
    private static final double STEP = 1.14;
    private static final double PRECISION = 1.07;

    private final Server.Folders folders;
    private final Path results;
    private final TrialLog log;

    private CapacityReport(Server.Folders folders, String results, boolean resuming) throws IOException {
        this.folders = folders;
        this.results = Path.of(results);
        log = new TrialLog(this.results, resuming);
    }

    /** Takes the project's folder, an empty one, and the arguments of {@code bench/capacity}. */
    public static void main(String[] arguments) throws Exception {
        var folders = new Server.Folders(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.println(Outcome.HEAD);
        switch (arguments[2]) {
            case "soak" -> Ordeals.soak(folders);
            case "overload" -> Ordeals.overload(Integer.parseInt(arguments[3]), folders);
            case "try" -> {
                var kind = Server.Kind.valueOf(arguments[3].toUpperCase(Locale.ROOT));
                var load = new Load(Integer.parseInt(arguments[5]), arguments[4].equals("crowd"));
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
        var held = new ArrayList<Outcome>();
        for (Server.Kind kind : Server.Kind.values()) {
            mostHeldBy(kind, firstGuess(kind, held)).ifPresent(held::add);
        }
        // At half load Ninegrid still writes each frame by itself, as bare Netty does.
        int half = held.isEmpty() ? FEW_PLAYERS : held.get(0).players() / 2;
        for (int players : new int[] {400, 4_000, half}) {
            run(Server.Kind.NINEGRID, Load.town(players), GLANCE.multipliedBy(2));
        }
        run(Server.Kind.NETTY, Load.town(half), GLANCE.multipliedBy(2));
        run(Server.Kind.COLYSEUS, Load.crowd(500), GLANCE.multipliedBy(2));
        run(Server.Kind.NINEGRID, Load.crowd(500), GLANCE.multipliedBy(2));
        run(Server.Kind.NINEGRID, Load.crowd(1_500), HOLD);

        System.out.println("\nThe most that each holds:\n\n" + Outcome.HEAD);
        held.forEach(outcome -> System.out.println(outcome.row()));
        Set<String> unfinished = log.all().stream()
                .filter(Outcome::isLimitedByLoad)
                .filter(trial -> held.stream()
                        .anyMatch(most -> most.server().equals(trial.server())
                                && trial.players() > most.players()
                                && trial.players() <= PRECISION * most.players() + 50))
                .map(Outcome::server)
                .collect(Collectors.toSet());
        unfinished.forEach(server -> System.out.println(server + " may hold more: the load generator was the limit."));
        Files.writeString(results.resolve("capacity.svg"), Chart.of(held, unfinished));
        Files.writeString(
                results.resolve("capacity.json"),
                new GsonBuilder()
                        .setPrettyPrinting()
                        .create()
                        .toJson(Map.of(
                                "held", jsonOf(held), "may_hold_more", unfinished, "trials", jsonOf(log.all()))));
        System.out.println("\nWrote capacity.json and capacity.svg in " + results);
    }

    /** Only where a search begins. The first server has shown how fast the machine is. */
    private static double firstGuess(Server.Kind kind, List<Outcome> held) {
        return held.isEmpty() ? 3_500 : held.get(0).players() * (kind == Server.Kind.COLYSEUS ? 0.45 : 0.85);
    }

    private static List<JsonObject> jsonOf(List<Outcome> outcomes) {
        return outcomes.stream().map(Outcome::toJson).toList();
    }

    /**
     * It goes up or down in steps until the verdict changes, and then halves the gap. Only a whole minute counts. The
     * steps are small because a load far past the limit takes minutes to join.
     */
    private Optional<Outcome> mostHeldBy(Server.Kind kind, double guess) throws IOException, InterruptedException {
        int holds = 0;
        int fails = MOST_PLAYERS;
        for (double next = guess; fails > PRECISION * holds + 50; ) {
            int players = (int) Math.round(next / 50) * 50;
            if (run(kind, Load.town(players), GLANCE).holds()) {
                holds = players;
            } else {
                fails = players;
            }
            double between = (holds + fails) / 2.0;
            next = holds == players ? Math.min(between, STEP * holds) : Math.max(between, fails / STEP - 50);
        }
        for (; holds > 0; holds = holds * 95 / 5_000 * 50) {
            Outcome minute = run(kind, Load.town(holds), HOLD);
            if (minute.holds()) {
                return Optional.of(minute);
            }
        }
        return Optional.empty();
    }

    /** A trial that has failed on a disturbed machine gets one more chance. */
    private Outcome run(Server.Kind kind, Load load, Duration length) throws IOException, InterruptedException {
        Outcome first = runOnce(kind, load, length);
        return first.isDisturbed() ? runOnce(kind, load, length) : first;
    }

    private Outcome runOnce(Server.Kind kind, Load load, Duration length) throws IOException, InterruptedException {

        Outcome outcome = log.next(() -> measure(kind, load, length, warmUpFor(load), folders));
        System.out.println(outcome.row());
        return outcome;
    }

    /** The fewer the players, the longer a compiler takes to see what is worth its while. */
    private static Duration warmUpFor(Load load) {
        return load.players() < FEW_PLAYERS ? LONG_WARM_UP : Trial.WARM_UP;
    }

    private static Outcome measure(
            Server.Kind kind, Load load, Duration length, Duration warmUp, Server.Folders folders)
            throws IOException, InterruptedException {
        try (var trial = new Trial(kind, load, folders)) {
            trial.fill(warmUp);
            return trial.measure(length);
        }
    }
}
