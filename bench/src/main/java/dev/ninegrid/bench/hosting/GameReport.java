package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs zones full of wandering creatures on a real server, and then reloads their rules under bots. */
public final class GameReport {
    private static final Duration WARM_UP = Duration.ofSeconds(10);
    private static final Duration MEASURED = Duration.ofSeconds(30);
    private static final int TILES = 256;
    private static final int BOXES = 1_500;
    private static final int COMPARED_ROUNDS = 3;
    private static final int COMPARED_CREATURES = 5_000;
    private static final int RELOADS = 100;
    private static final Duration BETWEEN_RELOADS = Duration.ofMillis(600);

    private GameReport() {}

    /** Takes the game's jar and an empty folder. Given another version's jar too, it only compares their CPU. */
    public static void main(String[] arguments) throws Exception {
        String jar = arguments[0];
        Path scratch = Path.of(arguments[1]);
        if (arguments.length > 2) {
            compare(jar, arguments[2], scratch);
            return;
        }
        System.out.println(
                "| Creatures | Server's CPU, % of a core | Frames late by, ms: median | 99% | worst | Missed |\n|---|---|---|---|---|---|");
        for (int creatures : List.of(0, 5_000, 20_000)) {
            try (ChildProcess server = serve(jar, scratch, creatures)) {
                var observer = new FrameLatenessObserver(ServerTarget.of(server.port(), false));
                Thread.sleep(WARM_UP.toMillis());
                var unused = observer.takeLateness();
                Duration before = server.cpu();
                Thread.sleep(MEASURED.toMillis());
                System.out.printf(
                        Locale.ROOT,
                        "| %,d | %d | %s |%n",
                        creatures,
                        100 * server.cpu().minus(before).toMillis() / MEASURED.toMillis(),
                        observer.takeLateness());
            }
        }
        try (ChildProcess server = serve(jar, scratch, 500)) {
            reloadUnderBots(jar, scratch, server);
        }
    }

    /** Alternates between the jars, so that drift in the machine's speed favours neither. */
    private static void compare(String jar, String otherJar, Path scratch) throws IOException, InterruptedException {
        System.out.println("| Round | This version's CPU, percent of a core | The other's |\n|---|---|---|");
        for (int round = 1; round <= COMPARED_ROUNDS; round++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %.1f | %.1f |%n",
                    round,
                    cpuOf(jar, scratch.resolve("own")),
                    cpuOf(otherJar, scratch.resolve("other")));
        }
        System.exit(0);
    }

    private static double cpuOf(String jar, Path scratch) throws IOException, InterruptedException {
        try (ChildProcess server = serve(jar, scratch, COMPARED_CREATURES)) {
            var observer = new FrameLatenessObserver(ServerTarget.of(server.port(), false));
            Thread.sleep(WARM_UP.multipliedBy(2).toMillis());
            Duration before = server.cpu();
            Thread.sleep(MEASURED.toMillis());
            var unused = observer.takeLateness();
            return 100.0 * server.cpu().minus(before).toMillis() / MEASURED.toMillis();
        }
    }

    private static void reloadUnderBots(String jar, Path scratch, ChildProcess server)
            throws IOException, InterruptedException {
        long seconds = BETWEEN_RELOADS.multipliedBy(RELOADS).plus(WARM_UP).toSeconds();
        var bots = new ChildProcess(List.of(
                ChildProcess.tool("java"),
                "-jar",
                jar,
                "bots",
                "127.0.0.1:" + server.port(),
                "--count",
                "50",
                "--seconds",
                Long.toString(seconds),
                "--scenario",
                "game",
                "--json"));
        Thread.sleep(WARM_UP.toMillis() / 2);
        for (int reload = 0; reload < RELOADS; reload++) {
            RulesJar.write(WanderingCreatureRules.class, scratch);
            Thread.sleep(BETWEEN_RELOADS.toMillis());
        }
        System.out.println(
                "\nBots during " + RELOADS + " rebuilds: " + bots.output().strip());
        new ChildProcess(List.of(ChildProcess.tool("jcmd"), Long.toString(server.pid()), "GC.class_histogram"))
                .output()
                .lines()
                .filter(line -> line.endsWith(".GameClassLoader"))
                .forEach(line -> System.out.println(
                        "Live class loaders of the game: " + line.strip().split(" +", -1)[1]));
    }

    private static ChildProcess serve(String jar, Path scratch, int creatures) throws IOException {
        var random = new SplittableRandom(1);
        String boxes = IntStream.range(0, BOXES)
                .mapToObj(box -> "<object x='%d' y='%d' width='%d' height='%d'/>"
                        .formatted(
                                random.nextInt(TILES),
                                random.nextInt(TILES),
                                random.nextInt(1, 4),
                                random.nextInt(1, 4)))
                .collect(Collectors.joining());
        Files.writeString(Files.createDirectories(scratch.resolve("maps")).resolve("field.tmx"), """
                <map orientation='orthogonal' width='%1$d' height='%1$d' tilewidth='1' tileheight='1'>
                <objectgroup name='Collisions'>%2$s</objectgroup>
                <objectgroup name='Game'><object type='den' name='%3$d' x='0' y='0' width='%1$d' height='%1$d'/></objectgroup>
                </map>""".formatted(
                        TILES, boxes, creatures));
        Files.writeString(
                scratch.resolve("game.json"),
                "{\"seed\": 1, \"units\": {\"rat\": {\"speed\": 3}}, \"actions\": {\"shove\": {}}}");
        RulesJar.write(WanderingCreatureRules.class, scratch);
        return ChildProcess.service(jar, "512m", "server", scratch.resolve("data"), "--game", scratch.toString());
    }
}
