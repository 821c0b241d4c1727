package dev.ninegrid.bench.start;

import java.awt.AWTException;
import java.awt.Point;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Starts the two apps in turn, and times the first screen of each and the game's first walk. */
public final class StartupReport {
    private static final String BARE = "Start to the bare window";
    private static final String GAME = "Start to the start screen";
    private static final List<StartupTimes> VISITS = List.of(
            new StartupTimes("Play to walking, after 2 s on the start screen", 2_000, false),
            new StartupTimes("The same, on the very first visit", 2_000, true),
            new StartupTimes("Play to walking, clicked the moment it shows", 0, false),
            new StartupTimes("The same, at once on the very first visit", 0, true));

    private final ScreenWatcher watcher;
    private final Path apps;
    private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

    private record StartupTimes(String name, int readingMillis, boolean first) {}

    private StartupReport(Path apps) throws AWTException {
        this.apps = apps;
        watcher = new ScreenWatcher();
    }

    /** Takes the folder of {@link StartupAppBuilder}, and the number of rounds. */
    public static void main(String[] arguments) throws IOException, AWTException {
        new StartupReport(Path.of(arguments[0])).run(Integer.parseInt(arguments[1]));
    }

    private void run(int rounds) throws IOException {
        Path home = Files.createTempDirectory(apps, "home");
        // Untimed: it finds the button, and brings the files into the system's cache.
        watcher.takePointerAway();
        Process trial = start("Ninegrid", home);
        Point play = watcher.findPlay();
        watcher.click(play);
        watcher.walk();
        stop(trial);
        for (int round = 0; round < rounds; round++) {
            for (StartupTimes visit : VISITS) {
                stop(show("Bare", BARE, home, play));
                Process game =
                        show("Ninegrid", GAME, visit.first() ? Files.createTempDirectory(apps, "home") : home, play);
                watcher.pause(visit.readingMillis());
                long clicked = System.nanoTime();
                watcher.click(play);
                watcher.walk();
                note(visit.name(), clicked);
                stop(game);
            }
        }
        System.out.println("| | Runs | Median, s | Least | Most |\n|---|---|---|---|---|");
        seconds.forEach((name, times) -> System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.2f | %.2f | %.2f |%n",
                name,
                times.size(),
                median(times),
                times.get(0),
                times.get(times.size() - 1)));
        System.out.printf(
                Locale.ROOT,
                "%nThe start screen takes %.2f times as long as the bare window.%n",
                median(seconds.getOrDefault(GAME, List.of())) / median(seconds.getOrDefault(BARE, List.of())));
    }

    private Process show(String app, String figure, Path home, Point play) throws IOException {
        long started = System.nanoTime();
        Process process = start(app, home);
        watcher.awaitPlayAt(play);
        note(figure, started);
        return process;
    }

    private Process start(String app, Path home) throws IOException {
        var builder =
                new ProcessBuilder(apps.resolve(app).resolve("bin").resolve(app).toString());
        List.of("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
                .forEach(name -> builder.environment().put(name, home.toString()));
        Process process = builder.redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process;
    }

    private void stop(Process process) {
        process.destroy();
        process.onExit().orTimeout(30, TimeUnit.SECONDS).join();
        watcher.takePointerAway();
        watcher.pause(300);
    }

    private void note(String figure, long sinceNanos) {
        List<Double> times = seconds.computeIfAbsent(figure, first -> new ArrayList<>());
        times.add((System.nanoTime() - sinceNanos) / 1e9);
        times.sort(null);
    }

    private static double median(List<Double> sorted) {
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }
}
