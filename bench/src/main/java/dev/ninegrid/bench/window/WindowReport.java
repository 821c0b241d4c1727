package dev.ninegrid.bench.window;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.hosting.RulesJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times the real window on the software pipeline, in a crowd. */
public final class WindowReport {
    private static final String PLAIN_GAME = """
            {"start": "town", "units": {"citizen": {"speed": 4}}}""";
    private static final String LIT_GAME = """
            {"start": "town", "maps": {"town": {"tint": "#384070"}}, "sprites": {%s},
             "units": {"citizen": {"speed": 4, "light": 2, "layers": ["body", "armor", "hat", "sword"]}}}""";

    /** @param keys are pressed once the window is open */
    private record Scenario(String name, String title, boolean isLit, String keys) {}

    private static final List<Scenario> SCENARIOS = List.of(
            new Scenario("plain", "Playing", false, "ESCAPE"),
            new Scenario("lights", "With layers and lights", true, "ESCAPE"),
            new Scenario("overlays", "AOI, Queue, Navmesh and Network on", false, "F2 F3 F4 F5"));

    private WindowReport() {}

    /**
     * Takes the product's jar, and a folder that holds {@code characters.png} and the town in {@code maps}. A scenario's
     * name, and the seconds of warm-up and of timing, may follow.
     */
    public static void main(String[] arguments) throws IOException {
        String wanted = arguments.length > 2 ? arguments[2] : "all";
        int warmUp = arguments.length > 3 ? Integer.parseInt(arguments[3]) : 60;
        int length = arguments.length > 4 ? Integer.parseInt(arguments[4]) : 15;
        List<Scenario> chosen = SCENARIOS.stream()
                .filter(scenario -> wanted.equals("all") || wanted.equals(scenario.name()))
                .toList();
        if (chosen.isEmpty() || warmUp < 2 || length < 1) {
            throw new IllegalArgumentException(
                    "Give all, plain, lights or overlays, then at least 2 seconds of warm-up and 1 of timing.");
        }
        System.out.println("| | Units drawn | Window | Frames a second | Gap between frames, ms: p99"
                + " | CPU for a frame, ms: JavaFX thread | Render thread |\n|---|---|---|---|---|---|---|");
        for (Scenario scenario : chosen) {
            System.out.println("| " + scenario.title() + " | "
                    + measure(arguments[0], Path.of(arguments[1]), scenario, warmUp + " " + length) + " |");
        }
    }

    private static String measure(String jar, Path game, Scenario scenario, String seconds) throws IOException {
        Files.writeString(
                game.resolve("game.json"),
                scenario.isLit()
                        ? LIT_GAME.formatted(LayerArt.write(game.resolve("characters.png"), game))
                        : PLAIN_GAME);
        RulesJar.write(CrowdRules.class, game);
        try (ChildProcess server =
                ChildProcess.service(jar, "256m", "server", game.resolve("data"), "--game", game.toString())) {
            int port = server.port();
            try (var window = new ChildProcess(List.of(
                    ChildProcess.tool("java"),
                    "-Dprism.order=sw",
                    "-cp",
                    jar + File.pathSeparator + System.getProperty("java.class.path"),
                    TimedWindow.class.getName(),
                    "connect",
                    "127.0.0.1:" + port,
                    "--name",
                    "Watcher"))) {
                return window.ask(seconds + " " + scenario.keys());
            }
        }
    }
}
