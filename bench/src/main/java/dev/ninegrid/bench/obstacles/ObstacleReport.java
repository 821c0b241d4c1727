package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.bench.paths.GridMap;
import dev.ninegrid.bench.paths.PathAccuracy;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** Runs the same rounds on Ninegrid and on DetourTileCache, in turn, and prints the tables of the docs. */
public final class ObstacleReport {
    private static final List<String> MAPS = List.of("den520d", "Aurora", "16room_000");
    private static final List<Integer> VOXELS_PER_TILE = List.of(3, 4);
    private static final List<Integer> DETOUR_TILE_SIZES = List.of(16, 32, 64, 128);
    private static final int ROUNDS = 5;
    private static final Duration WARM_UP = Duration.ofSeconds(4);

    // The sweep runs only a sample of the work, because its worst settings are very slow.
    private static final int SWEEP_ROUNDS = 3;
    private static final int SWEEP_STRIDE = 7;

    private enum Figure {
        CHANGE("Adding or removing a box, mean", Measurements::meanChange, false),
        CHANGE_AT_99("Adding or removing a box, 99%", Measurements::changeAt99, false),
        QUERY("A query", Measurements::query, true),
        QUERY_WITH_CHANGES("Two changes and a query", Measurements::queryWithChanges, true);

        private final String label;

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        private final ToDoubleFunction<Measurements> micros;

        private final boolean needsQueries;

        Figure(String label, ToDoubleFunction<Measurements> micros, boolean needsQueries) {
            this.label = label;
            this.micros = micros;
            this.needsQueries = needsQueries;
        }
    }

    private final MarkdownTable times;
    private final MarkdownTable lengths;

    private ObstacleReport(List<String> maps) {
        times = new MarkdownTable("µs", maps);
        lengths = new MarkdownTable("Against the true length", maps);
    }

    public static void main(String[] args) throws IOException, MapException {
        if (args.length != 3 || !List.of("compare", "quick").contains(args[0])) {
            System.err.println("Give either: compare FOLDER DETOUR_PROGRAM, or: quick FOLDER MAP");
            System.exit(2);
        }
        Path folder = Path.of(args[1]);
        boolean quick = args[0].equals("quick");
        List<String> maps = quick ? List.of(args[2]) : MAPS;
        GridMap.requireIn(folder, maps);
        var report = new ObstacleReport(maps);
        for (String name : maps) {
            GridMap grid = GridMap.read(folder, name);
            if (quick) {
                report.measureAlone(grid);
            } else {
                report.compare(grid, Path.of(args[2]));
            }
        }
        System.out.println(report.times);
        System.out.println(report.lengths);
    }

    private void measureAlone(GridMap grid) {
        NavMesh mesh = grid.bake(RoundGenerator.RADIUS);
        var generator = new RoundGenerator(grid, mesh);
        Round round = generator.withTrueLengths(1);
        var ours = new Measurements();
        warmedUp(mesh, generator).run(round, ours);
        for (Figure figure : Figure.values()) {
            times.add(figure.label, "%,.1f", figure.micros.applyAsDouble(ours));
        }
        addOurAccuracy(ours);
    }

    private static NinegridObstacles warmedUp(NavMesh mesh, RoundGenerator generator) {
        var ninegrid = new NinegridObstacles(mesh);
        long start = System.nanoTime();
        for (long seed = -1; System.nanoTime() - start < WARM_UP.toNanos(); seed--) {
            ninegrid.run(generator.forWarmUp(seed), new Measurements());
        }
        return ninegrid;
    }

    private void compare(GridMap grid, Path program) {
        NavMesh mesh = grid.bake(RoundGenerator.RADIUS);
        var generator = new RoundGenerator(grid, mesh);
        List<Round> rounds = LongStream.rangeClosed(1, ROUNDS)
                .mapToObj(generator::withTrueLengths)
                .toList();
        var peers = new ArrayList<DetourObstacles>();
        try {
            for (int voxels : VOXELS_PER_TILE) {
                for (int tileSize : DETOUR_TILE_SIZES) {
                    peers.add(new DetourObstacles(program, grid.map().bounds(), mesh, voxels, tileSize));
                }
            }
            Map<Figure, DetourObstacles> best = sweep(peers, rounds.subList(0, SWEEP_ROUNDS));
            race(warmedUp(mesh, generator), best, rounds);
        } finally {
            peers.forEach(DetourObstacles::close);
        }
    }

    /** Finds the fastest settings for each figure, among those that build the whole map and reach most goals. */
    private static Map<Figure, DetourObstacles> sweep(List<DetourObstacles> peers, List<Round> rounds) {
        // Each process answers once it has built its mesh, so that none is timed while another is still building.
        peers.forEach(peer -> peer.run(new Round(List.of(), List.of()), new Measurements()));
        var usable = new LinkedHashMap<DetourObstacles, Measurements>();
        for (DetourObstacles peer : peers) {
            var trial = new Measurements();
            rounds.forEach(round -> peer.run(round.sample(SWEEP_STRIDE), trial));
            System.err.printf(
                    "DetourTileCache at %s: %.0f µs a change, %.0f µs a query, %d of %d goals missed%s%n",
                    peer.settings(),
                    trial.meanChange(),
                    trial.query(),
                    trial.accuracy().missed(),
                    trial.queryCount(),
                    peer.isComplete() ? "" : ", some tiles failed to build");
            if (peer.isComplete() && trial.accuracy().missed() <= trial.queryCount() / 10) {
                usable.put(peer, trial);
            }
        }
        if (usable.isEmpty()) {
            throw new IllegalStateException("DetourTileCache fails on this map with all settings. Widen the sweep.");
        }
        var best = new EnumMap<Figure, DetourObstacles>(Figure.class);
        for (Figure figure : Figure.values()) {
            best.put(
                    figure,
                    Collections.min(
                                    usable.entrySet(),
                                    Map.Entry.comparingByValue(Comparator.comparingDouble(figure.micros)))
                            .getKey());
        }
        return best;
    }

    private void race(NinegridObstacles ninegrid, Map<Figure, DetourObstacles> best, List<Round> rounds) {
        var ours = new Measurements();
        var theirs = new LinkedHashMap<DetourObstacles, Measurements>();
        best.values().forEach(peer -> theirs.put(peer, new Measurements()));
        List<DetourObstacles> searching = best.entrySet().stream()
                .filter(choice -> choice.getKey().needsQueries)
                .map(Map.Entry::getValue)
                .toList();
        for (Round round : rounds) {
            ninegrid.run(round, ours);
            theirs.forEach(
                    (peer, measured) -> peer.run(searching.contains(peer) ? round : round.withoutQueries(), measured));
        }

        addOurAccuracy(ours);
        best.forEach((figure, peer) -> {
            Measurements measured = Objects.requireNonNull(theirs.get(peer));
            double ourMicros = figure.micros.applyAsDouble(ours);
            double theirMicros = figure.micros.applyAsDouble(measured);
            times.add(figure.label + ": Ninegrid", "%,.1f", ourMicros);
            times.add(figure.label + ": DetourTileCache", "%,.0f (%s)", theirMicros, peer.settings());
            times.add(figure.label + ": speed-up", "%.1fx", theirMicros / ourMicros);
            if (figure == Figure.QUERY) {
                addTheirAccuracy(measured.accuracy());
            }
        });
    }

    private void addOurAccuracy(Measurements ours) {
        PathAccuracy accuracy = ours.accuracy();
        lengths.add("Queries", "%,d", ours.queryCount());
        lengths.add("Ninegrid, worst error in tiles", "%.1e", accuracy.worstTiles());
        lengths.add("Ninegrid, goals missed", "%d", accuracy.missed());
    }

    private void addTheirAccuracy(PathAccuracy accuracy) {
        lengths.add(
                "DetourTileCache, % too long: mean, worst",
                "%.1f, %.1f",
                accuracy.percentOver().getAverage(),
                accuracy.percentOver().getMax());
        lengths.add("DetourTileCache, goals missed", "%d", accuracy.missed());
    }
}
