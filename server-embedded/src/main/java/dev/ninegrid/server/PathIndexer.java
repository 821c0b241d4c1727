package dev.ninegrid.server;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.pool.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds the maps' path indexes in the background. Searches give the same paths without an index, only more slowly, so
 * play does not wait for it.
 */
final class PathIndexer {
    private static final Logger LOG = LoggerFactory.getLogger(PathIndexer.class);

    private final WorkerPools pools;
    private final Map<IndexJob, Future<?>> indexing = new HashMap<>();

    private record IndexJob(NavMesh mesh, boolean forObstacles) {}

    PathIndexer(WorkerPools pools) {
        this.pools = pools;
    }

    /** Starts indexing the game's meshes that are new, and cancels the work for those that it no longer uses. */
    synchronized void index(GameVersion game, Duration delay) {
        var wanted = new LinkedHashMap<IndexJob, String>();
        boolean forObstacles = game.data().hasObstacles();
        for (int radius :
                Stream.concat(Stream.of(0), game.data().radii().stream()).toList()) {
            game.maps()
                    .forEach((name, map) ->
                            wanted.put(new IndexJob(map.navigation().mesh(radius), forObstacles), name));
        }
        indexing.forEach((job, work) -> {
            if (!wanted.containsKey(job)) {
                work.cancel(true);
            }
        });
        indexing.keySet().retainAll(wanted.keySet());
        wanted.forEach((job, name) -> indexing.computeIfAbsent(job, fresh -> {
            var work = new FutureTask<>(() -> build(fresh, name), true);
            pools.schedule(pools.pathIndex, delay, new Job(this, () -> "Indexing the map '" + name + "'", work));
            return work;
        }));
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
