package dev.ninegrid.bench.paths;

import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.util.Statistics;

/** Runs the JMH benchmarks beside recast4j, map by map so that the sides take turns, and prints the tables of the docs. */
public final class PathReport {
    private static final String SMALL_MAP = "arena";
    static final List<String> MAPS = List.of(SMALL_MAP, "den520d", "brc202d", "Aurora", "Berlin_0_512", "16room_000");

    private enum Contender {
        INDEXED("Ninegrid", "indexed", true),
        UNINDEXED("Ninegrid before its index is ready", "indexed", false),
        SAME_GEOMETRY("recast4j, same geometry", "simplified", false),
        SIMPLIFIED("recast4j, its own mesh", "simplified", true);

        final String label;
        private final String parameter;
        private final boolean value;

        Contender(String label, String parameter, boolean value) {
            this.label = label;
            this.parameter = parameter;
            this.value = value;
        }

        RunResult among(Collection<RunResult> results, String benchmark) {
            return pick(results, benchmark, parameter, String.valueOf(value));
        }
    }

    private final Path folder;
    private final MarkdownTable times = new MarkdownTable("µs for a query", MAPS);
    private final MarkdownTable garbage = new MarkdownTable("Bytes allocated for a query", MAPS);
    private final MarkdownTable lengths = new MarkdownTable("Against the true length", MAPS);
    private final MarkdownTable sizes = new MarkdownTable("Size", MAPS);
    private final MarkdownTable opening = new MarkdownTable("Aurora in a fresh JVM", List.of("Radius 0", "Radius 0.3"));

    /** For each compared library, the product of Ninegrid's speed-ups on the larger maps. */
    private final Map<Contender, Double> productOfLeads = new LinkedHashMap<>();

    private PathReport(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException, MapException, RunnerException {
        if (args.length != 1) {
            System.err.println("Give the folder of the grid maps.");
            System.exit(2);
        }
        GridMap.requireIn(Path.of(args[0]), MAPS);
        var report = new PathReport(Path.of(args[0]));
        for (String map : MAPS) {
            report.checkPaths(map);
        }
        for (String map : MAPS) {
            report.timeSearches(map);
        }
        report.timeOpening();
        report.print();
    }

    private Path file(String map) {
        return folder.resolve(map + ".map");
    }

    private void checkPaths(String name) throws IOException, MapException {
        GameMap map = Maps.open(file(name));
        List<BenchmarkQuery> queries = BenchmarkQuery.forMap(file(name));
        NavMesh mesh = NavMesh.bake(map.bounds(), map.walls(), 0);
        sizes.add("Polygons", "%,d", mesh.polygonCount());
        double unindexedError = requireExact(name, mesh, queries);
        sizes.add("Index, MB", "%.1f", indexAndWeigh(mesh));
        lengths.add(
                "Ninegrid, worst error in tiles", "%.0e", Math.max(unindexedError, requireExact(name, mesh, queries)));

        addAccuracy(Contender.SAME_GEOMETRY, DetourMeshes.sameGeometry(mesh, map.bounds()), queries);
        DetourPathFinder simplified = DetourMeshes.simplified(mesh, map.bounds());
        addAccuracy(Contender.SIMPLIFIED, simplified, queries);
        sizes.add("Polygons in recast4j's own mesh", "%,d", simplified.polygonCount());
    }

    static double requireExact(String map, NavMesh mesh, List<BenchmarkQuery> queries) {
        var finder = new PathFinder(mesh);
        PathAccuracy accuracy = PathAccuracy.of(
                queries,
                queries.stream().mapToDouble(query -> query.tilesAlong(finder.find(query.start(), query.goal()))));
        if (accuracy.missed() > 0 || accuracy.worstTiles() > 1e-4) {
            throw new IllegalStateException("Paths on " + map + " are wrong, so timing them is pointless: " + accuracy);
        }
        return accuracy.worstTiles();
    }

    private void addAccuracy(Contender side, DetourPathFinder detour, List<BenchmarkQuery> queries) {
        PathAccuracy accuracy = PathAccuracy.of(queries, queries.stream().mapToDouble(detour::length));
        lengths.add(
                side.label + ", % longer",
                "%.1f to %.1f",
                accuracy.percentOver().getMin(),
                accuracy.percentOver().getMax());
        lengths.add(side.label + ", goals missed", "%d", accuracy.missed());
    }

    private static double indexAndWeigh(NavMesh mesh) {
        long before = liveBytes();
        MapOpeningBenchmark.index(mesh);
        try {
            return (liveBytes() - before) / 1e6;
        } finally {
            Reference.reachabilityFence(mesh);
        }
    }

    private static long liveBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private void timeSearches(String map) throws IOException, RunnerException {
        Collection<RunResult> results = new Runner(options(SearchBenchmark.class, map)
                        .operationsPerInvocation(
                                BenchmarkQuery.forMap(file(map)).size())
                        .addProfiler(GCProfiler.class)
                        .build())
                .run();
        for (Contender side : List.of(Contender.INDEXED, Contender.UNINDEXED)) {
            addSearch(side, side.among(results, "ninegrid"));
            garbage.add(side.label + ", less the `Route`", "%.2f", bytes(side.among(results, "withoutRoute")));
        }
        List<Contender> peers = List.of(Contender.SAME_GEOMETRY, Contender.SIMPLIFIED);
        for (Contender peer : peers) {
            addSearch(peer, peer.among(results, "recast4j"));
        }
        double ours =
                Contender.INDEXED.among(results, "ninegrid").getPrimaryResult().getScore();
        for (Contender peer : peers) {
            double lead = peer.among(results, "recast4j").getPrimaryResult().getScore() / ours;
            times.add("Lead over " + peer.label, "%.1fx", lead);
            if (!map.equals(SMALL_MAP)) {
                productOfLeads.merge(peer, lead, (product, factor) -> product * factor);
            }
        }
    }

    private void addSearch(Contender side, RunResult result) {
        Statistics micros = result.getPrimaryResult().getStatistics();
        times.add(side.label, "%.2f ± %.2f", micros.getMean(), micros.getStandardDeviation());
        garbage.add(side.label, "%,.0f", bytes(result));
    }

    private static double bytes(RunResult result) {
        Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
        return Objects.requireNonNull(allocation, "This JVM does not count allocations. Use HotSpot.")
                .getScore();
    }

    private void timeOpening() throws RunnerException, MapException {
        Collection<RunResult> results =
                new Runner(options(MapOpeningBenchmark.class, "Aurora").build()).run();
        GameMap map = Maps.open(file("Aurora"));
        for (String radius : List.of("0", "300")) {
            addShots("Read, bake, spawn and first path, ms", pick(results, "playable", "radius", radius));
            addShots("Index, ms", pick(results, "indexed", "radius", radius));
            opening.add(
                    "Index, MB",
                    "%.0f",
                    indexAndWeigh(NavMesh.bake(map.bounds(), map.walls(), Integer.parseInt(radius))));
        }
    }

    private void addShots(String row, RunResult result) {
        Statistics millis = result.getPrimaryResult().getStatistics();
        opening.add(row, "%,.0f to %,.0f", millis.getMin(), millis.getMax());
    }

    private ChainedOptionsBuilder options(Class<?> benchmarks, String map) {
        return new OptionsBuilder()
                .include(benchmarks.getName())
                .param("file", file(map).toString())
                .shouldFailOnError(true);
    }

    private static RunResult pick(Collection<RunResult> results, String benchmark, String parameter, String value) {
        return results.stream()
                .filter(result -> result.getParams().getBenchmark().endsWith("." + benchmark))
                .filter(result -> result.getParams().getParam(parameter).equals(value))
                .findFirst()
                .orElseThrow();
    }

    private void print() {
        System.out.println();
        List.of(times, lengths, garbage, sizes, opening).forEach(System.out::println);
        productOfLeads.forEach((peer, product) -> System.out.printf(
                Locale.ROOT,
                "Lead over %s: %.1fx (geometric mean, without %s)%n",
                peer.label,
                Math.pow(product, 1.0 / (MAPS.size() - 1)),
                SMALL_MAP));
    }
}
