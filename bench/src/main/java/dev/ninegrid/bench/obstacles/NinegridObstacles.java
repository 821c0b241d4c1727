package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.paths.BenchmarkQuery;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Bounds;
import java.util.List;
import java.util.stream.IntStream;

/** Ninegrid's side of a {@link Round}. It makes the calls that a zone and its search threads make. */
final class NinegridObstacles {
    private final PathFinder finder;
    private NavMesh mesh;

    NinegridObstacles(NavMesh baked) {
        if (!baked.indexForObstacles()) {
            throw new IllegalStateException("The map is past the index's budget. Take a smaller one.");
        }
        mesh = baked;
        finder = new PathFinder(baked);
    }

    void run(Round round, Measurements measurements) {
        List<Bounds> boxes = round.boxes();
        List<BenchmarkQuery> queries = round.queries();
        double[] changeNanos = new double[2 * boxes.size()];
        var routes = new Route[queries.size()];

        for (int i = 0; i < boxes.size(); i++) {
            changeNanos[i] = timeAdding(boxes.get(i));
        }

        long start = System.nanoTime();
        for (int i = 0; i < routes.length; i++) {
            routes[i] = find(queries.get(i));
        }
        double searchNanos = (double) (System.nanoTime() - start);
        double[] tiles = IntStream.range(0, routes.length)
                .mapToDouble(i -> queries.get(i).tilesAlong(routes[i]))
                .toArray();

        start = System.nanoTime();
        for (int i = 0; i < routes.length; i++) {
            Bounds box = boxes.get(i % boxes.size());
            mesh = mesh.without(box).with(box);
            routes[i] = find(queries.get(i));
        }
        double alternatingNanos = (double) (System.nanoTime() - start);

        for (int i = 0; i < boxes.size(); i++) {
            changeNanos[boxes.size() + i] = timeRemoving(boxes.get(i));
        }
        measurements.add(round, changeNanos, searchNanos, alternatingNanos, tiles);
    }

    private Route find(BenchmarkQuery query) {
        return finder.find(mesh, query.start(), query.goal());
    }

    private double timeAdding(Bounds box) {
        long start = System.nanoTime();
        mesh = mesh.with(box);
        return (double) (System.nanoTime() - start);
    }

    private double timeRemoving(Bounds box) {
        long start = System.nanoTime();
        mesh = mesh.without(box);
        return (double) (System.nanoTime() - start);
    }
}
