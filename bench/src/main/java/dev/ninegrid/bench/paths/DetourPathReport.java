package dev.ninegrid.bench.paths;

import dev.ninegrid.bench.detour.DetourPolygons;
import dev.ninegrid.bench.detour.DetourProcess;
import dev.ninegrid.bench.harness.MarkdownTable;
import dev.ninegrid.bench.harness.Samples;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Times path search beside C++ Detour on the same geometry. The two take turns, in short rounds. */
public final class DetourPathReport {
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration ROUND = Duration.ofMillis(300);
    private static final int ROUNDS = 7;

    private final List<BenchmarkQuery> queries;
    private final NavMesh mesh;
    private final PathFinder finder;

    /** Keeps the results, so that the compiler cannot leave out the work of building them. */
    private final Route[] routes;

    private DetourPathReport(String name, GridMap map) {
        queries = map.queries();
        mesh = map.bake(0);
        MapOpeningBenchmark.index(mesh);
        PathReport.requireExact(name, mesh, queries);
        finder = new PathFinder(mesh);
        routes = new Route[queries.size()];
    }

    public static void main(String[] args) throws IOException, MapException {
        if (args.length != 3 || !List.of("compare", "quick").contains(args[0])) {
            System.err.println("Give either: compare FOLDER DETOUR_PROGRAM, or: quick FOLDER MAP");
            System.exit(2);
        }
        Path folder = Path.of(args[1]);
        boolean quick = args[0].equals("quick");
        List<String> maps = quick ? List.of(args[2]) : PathReport.MAPS;
        GridMap.requireIn(folder, maps);
        var table = new MarkdownTable("A query", maps);
        for (String name : maps) {
            var report = new DetourPathReport(name, GridMap.read(folder, name));
            report.microsPerQuery(WARM_UP);
            if (quick) {
                table.add("Ninegrid, µs", "%.1f", report.microsPerQuery(ROUND.multipliedBy(3)));
            } else {
                report.compare(Path.of(args[2]), table);
            }
        }
        System.out.println(table);
    }

    private void compare(Path program, MarkdownTable table) {
        var ours = new ArrayList<Double>();
        var theirs = new ArrayList<Double>();
        var polygons = new DetourPolygons(mesh, Position.PER_TILE, DetourPolygons.NATIVE_CORNERS);
        PathAccuracy accuracy;
        try (var detour = new DetourProcess(program)) {
            polygons.sendTo(detour);
            detour.send(BenchmarkQuery.endsOf(queries));
            accuracy = PathAccuracy.of(queries, Arrays.stream(detour.receive()));
            for (int round = 0; round < ROUNDS; round++) {
                ours.add(microsPerQuery(ROUND));
                detour.send((double) ROUND.toNanos());
                theirs.add(detour.receive()[0] / 1e3);
            }
        }
        double ourMedian = addTimes(table, "Ninegrid, µs", ours);
        table.add("Speed-up", "%.1fx", addTimes(table, "C++ Detour, µs", theirs) / ourMedian);
        table.add(
                "C++ Detour's worst path, % too long",
                "%.1f", accuracy.percentOver().getMax());
        table.add("C++ Detour, goals missed", "%d", accuracy.missed());
        table.add("C++ Detour's polygons", "%,d", polygons.count());
    }

    /** Returns the median. */
    private static double addTimes(MarkdownTable table, String row, List<Double> rounds) {
        double median = Samples.median(rounds, Double::doubleValue);
        table.add(row, "%.1f (%.1f to %.1f)", median, Collections.min(rounds), Collections.max(rounds));
        return median;
    }

    private double microsPerQuery(Duration atLeast) {
        long start = System.nanoTime();
        long answered = 0;
        do {
            answerAll();
            answered += routes.length;
        } while (System.nanoTime() - start < atLeast.toNanos());
        return (System.nanoTime() - start) / 1e3 / answered;
    }

    private void answerAll() {
        for (int i = 0; i < routes.length; i++) {
            routes[i] = finder.find(queries.get(i).start(), queries.get(i).goal());
        }
    }
}
