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

    private WindowReport() {}

    /** Takes the product's jar, and a folder that holds the town in {@code maps}. */
    public static void main(String[] arguments) throws IOException {
        String jar = arguments[0];
        Path game = Path.of(arguments[1]);
        Files.writeString(game.resolve("game.json"), "{\"start\": \"town\", \"units\": {\"citizen\": {\"speed\": 4}}}");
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
                System.out.println(
                        "| | Units in view | Window | Frames a second | Gap between frames, ms: p99 |\n|---|---|---|---|---|");
                System.out.println("| Playing | " + window.ask("ESCAPE") + " |");
                System.out.println("| AOI, Queue, Navmesh and Network on | " + window.ask("F2 F3 F4 F5") + " |");
            }
        }
    }
}
