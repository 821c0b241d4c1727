package dev.ninegrid.server;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.MapNavigation;
import dev.ninegrid.server.pool.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds the maps' path indexes in the background. Searches give the same paths without an index, only more slowly, so
 * play does not wait for it.
 *
 * <p>An index takes seconds of CPU and speeds up only long searches, so a mesh gets one when such searches have become
 * frequent on it. A game with obstacles needs its indexes from the start.
 *
 * <p>It also bakes the meshes that the loader of a prechecked game has left out.
 */
final class PathIndexer {
    private static final Logger LOG = LoggerFactory.getLogger(PathIndexer.class);

    private static final Duration CHECK_PERIOD = Duration.ofSeconds(2);

    /** About 1% of a core. */
    private static final int EXCESS_NODES_IN_PERIOD = 100_000;

    private final BiConsumer<Duration, Runnable> timer;
    private final Consumer<Job> worker;
    private final Map<IndexJob, Future<?>> indexing = new HashMap<>();

    private record IndexJob(MapNavigation navigation, int radius, boolean forObstacles) {
        IndexJob {
            radius = radius == 0 ? navigation.mesh(0).radius() : radius;
        }

        NavMesh mesh() {
            return navigation.mesh(radius);
        }
    }

    PathIndexer(BiConsumer<Duration, Runnable> timer, Consumer<Job> worker) {
        this.timer = timer;
        this.worker = worker;
    }

    /** Starts indexing the game's meshes that are new, and cancels the work for those that it no longer uses. */
    synchronized void index(GameVersion game, Duration delay) {
        var wanted = new LinkedHashMap<IndexJob, String>();
        boolean forObstacles = game.data().hasObstacles();
        for (int radius :
                Stream.concat(Stream.of(0), game.data().radii().stream()).toList()) {
            game.maps().forEach((name, map) -> wanted.put(new IndexJob(map.navigation(), radius, forObstacles), name));
        }
        indexing.forEach((job, work) -> {
            if (!wanted.containsKey(job)) {
                work.cancel(true);
            }
        });
        indexing.keySet().retainAll(wanted.keySet());
        wanted.forEach((job, name) -> indexing.computeIfAbsent(job, fresh -> {
            var work = new FutureTask<>(() -> build(fresh, name), true);
            if (!fresh.navigation().isBaked(fresh.radius())) {
                var baking = new Job(this, () -> "Baking the map '" + name + "'", () -> bake(fresh, name));
                timer.accept(delay, () -> worker.accept(baking));
            }
            startIfNeeded(fresh, name, work, delay);
            return work;
        }));
    }

    private void startIfNeeded(IndexJob job, String map, FutureTask<?> work, Duration delay) {
        timer.accept(delay, () -> {
            if (job.forObstacles() || job.navigation().takeExcessNodes(job.radius()) >= EXCESS_NODES_IN_PERIOD) {
                worker.accept(new Job(this, () -> "Indexing the map '" + map + "'", work));
            } else if (!work.isCancelled()) {
                startIfNeeded(job, map, work, CHECK_PERIOD);
            }
        });
    }

    private static void bake(IndexJob job, String map) {
        try {
            var unused = job.mesh();
        } catch (IllegalArgumentException pastLimit) {
            LOG.warn("The map '{}' cannot be baked for every kind's radius: {}", map, pastLimit.getMessage());
        }
    }

    private static void build(IndexJob job, String map) {
        try {
            if (job.forObstacles()) {
                job.mesh().indexForObstacles();
            } else {
                job.mesh().index();
            }
        } catch (RuntimeException | OutOfMemoryError fault) {
            LOG.warn("The map '{}' could not be indexed, so its paths take longer to find.", map, fault);
        }
    }
}
