package dev.ninegrid.bench.crowds;

import dev.ninegrid.bench.crowds.DetourCrowd.Settings;
import dev.ninegrid.bench.crowds.SceneRun.Outcome;
import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.bench.harness.Samples;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.server.gate.ViewerByteCounter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plays each scene on Ninegrid and on DetourCrowd, in turn, and prints the tables of the docs. */
public final class CrowdReport {
    private static final Scene WANDER = new WanderScene();
    private static final Scene TWO_WAY = new DoorwayScene("Doorway, 100 each way", 100, 100);
    private static final Scene ONE_WAY = new DoorwayScene("Doorway, 200 one way", 200, 0);
    private static final Scene CHASE = new ChaseScene();
    private static final Scene LONE_WALKER = new DoorwayScene("A lone walker", 1, 0);
    private static final Map<String, Scene> BY_NAME =
            Map.of("wander", WANDER, "two-way", TWO_WAY, "one-way", ONE_WAY, "chase", CHASE);

    private static final int SEEDS = 5;
    private static final List<Settings> DETOUR_SETTINGS =
            List.of(new Settings(8, 0.5), new Settings(3, 0.5), new Settings(2, 0.5));
    private static final Duration WARM_UP = Duration.ofSeconds(3);

    private CrowdReport() {}

    public static void main(String[] args) {
        String mode = args.length == 2 ? args[0] : "";
        if (mode.equals("compare")) {
            var table = new MarkdownTable("Scene", List.of("µs", "Progress", "Worst overlap, %", "Of any seed"));
            List.of(WANDER, TWO_WAY, ONE_WAY, CHASE).forEach(scene -> compare(scene, Path.of(args[1]), table));
            System.out.println(table);
            printBytes(SEEDS);
        } else if (mode.equals("quick") && args[1].equals("bytes")) {
            printBytes(1);
        } else if (mode.equals("quick") && BY_NAME.containsKey(args[1])) {
            measureAlone(BY_NAME.get(args[1]));
        } else {
            System.err.println("Give either: compare DETOUR_PROGRAM, or: quick wander|two-way|one-way|chase|bytes");
            System.exit(2);
        }
    }

    private static Outcome playNinegrid(Scene scene, long seed) {
        return scene.play(arena -> new NinegridCrowd(arena, SceneGame.BODY, List.of()), seed);
    }

    private static void warmUp(Scene scene) {
        long start = System.nanoTime();
        for (long seed = -1; System.nanoTime() - start < WARM_UP.toNanos(); seed--) {
            playNinegrid(scene, seed);
        }
    }

    private static void measureAlone(Scene scene) {
        warmUp(scene);
        for (int seed = 1; seed <= SEEDS; seed++) {
            Outcome outcome = playNinegrid(scene, seed);
            System.out.printf(
                    Locale.ROOT,
                    "Seed %d: %.2f µs for an agent in a step, %.1f %s, worst overlap %.0f%%%n",
                    seed,
                    outcome.micros(),
                    outcome.progress(),
                    scene.progress(),
                    outcome.overlap());
        }
    }

    private static void compare(Scene scene, Path program, MarkdownTable table) {
        warmUp(scene);
        var ours = new ArrayList<Outcome>();
        var theirs = new LinkedHashMap<Settings, List<Outcome>>();
        for (int seed = 1; seed <= SEEDS; seed++) {
            ours.add(playNinegrid(scene, seed));
            for (Settings settings : DETOUR_SETTINGS) {
                theirs.computeIfAbsent(settings, unseen -> new ArrayList<>())
                        .add(scene.play(arena -> new DetourCrowd(program, arena, settings), seed));
            }
        }
        addRow(table, scene, "Ninegrid", ours);
        theirs.forEach((settings, outcomes) -> addRow(
                table,
                scene,
                "DetourCrowd, range %s, separation %s".formatted(settings.range(), settings.separation()),
                outcomes));
    }

    private static void addRow(MarkdownTable table, Scene scene, String side, List<Outcome> seeds) {
        String row = scene.title() + ": " + side;
        table.add(row, "%.2f", Samples.median(seeds, Outcome::micros));
        table.add(row, "%,.1f %s", Samples.median(seeds, Outcome::progress), scene.progress());
        table.add(row, "%.0f", Samples.median(seeds, Outcome::overlap));
        table.add(row, "%.0f", Samples.percentile(seeds.stream().mapToDouble(Outcome::overlap), 100));
    }

    private static void printBytes(int seeds) {
        var table = new MarkdownTable("Bytes/s to a viewer", List.of("Frame sync", "State sync"));
        addBytes(table, LONE_WALKER.title() + " without a radius", LONE_WALKER, SceneGame.GHOST, seeds);
        for (Scene scene : List.of(LONE_WALKER, TWO_WAY, ONE_WAY)) {
            addBytes(table, scene.title(), scene, SceneGame.BODY, seeds);
        }
        System.out.println(table);
    }

    private static void addBytes(MarkdownTable table, String row, Scene scene, String kind, int seeds) {
        var inFrameSync = new ArrayList<ViewerByteCounter>();
        var inStateSync = new ArrayList<ViewerByteCounter>();
        for (int seed = 1; seed <= seeds; seed++) {
            var frames = new ViewerByteCounter(SyncStream.FRAMES);
            var state = new ViewerByteCounter(SyncStream.STATE);
            scene.play(arena -> new NinegridCrowd(arena, kind, List.of(frames, state)), seed);
            inFrameSync.add(frames);
            inStateSync.add(state);
        }
        table.add(row, "%,.0f", Samples.median(inFrameSync, ViewerByteCounter::bytesPerSecond));
        table.add(row, "%,.0f", Samples.median(inStateSync, ViewerByteCounter::bytesPerSecond));
    }
}
