package dev.ninegrid.server;

import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds the maps' path indexes in the background. Searches give the same paths without an index, only more slowly, so
 * play does not wait for it.
 */
final class PathIndexer {
    private static final Logger LOG = LoggerFactory.getLogger(PathIndexer.class);

    private final WorkerPools pools;
    private final Map<ZoneMap, Future<?>> indexing = new HashMap<>();

    PathIndexer(WorkerPools pools) {
        this.pools = pools;
    }

    /** Starts indexing the maps that are new, and cancels the work for maps that are no longer listed. */
    synchronized void index(Collection<ZoneMap> zoneMaps, Duration delay) {
        indexing.forEach((zoneMap, work) -> {
            if (!zoneMaps.contains(zoneMap)) {
                work.cancel(true);
            }
        });
        indexing.keySet().retainAll(zoneMaps);
        zoneMaps.forEach(zoneMap -> indexing.computeIfAbsent(zoneMap, fresh -> {
            var work = new FutureTask<>(() -> build(fresh), true);
            pools.schedule(
                    pools.pathIndex, delay, new Job(this, () -> "Indexing the map '" + fresh.name() + "'", work));
            return work;
        }));
    }

    private static void build(ZoneMap zoneMap) {
        try {
            zoneMap.mesh().index();
        } catch (RuntimeException | OutOfMemoryError fault) {
            LOG.warn("The map '{}' could not be indexed, so its paths take longer to find.", zoneMap.name(), fault);
        }
    }
}
