package dev.ninegrid.server;

import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.zone.Terrain;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds the maps' path indexes in the background. Searches are exact without one and only slower, so play does not wait. */
final class PathIndexer {
    private static final Logger LOG = LoggerFactory.getLogger(PathIndexer.class);

    private final Pools pools;
    private final Map<Terrain, Future<?>> indexing = new HashMap<>();

    PathIndexer(Pools pools) {
        this.pools = pools;
    }

    /** Begins on the terrains that are new, and gives up on those that are no longer among them. */
    synchronized void index(Collection<Terrain> terrains, Duration delay) {
        indexing.forEach((terrain, work) -> {
            if (!terrains.contains(terrain)) {
                work.cancel(true);
            }
        });
        indexing.keySet().retainAll(terrains);
        terrains.forEach(terrain -> indexing.computeIfAbsent(terrain, fresh -> {
            var work = new FutureTask<>(() -> build(fresh), true);
            pools.schedule(pools.indexer, delay, new Job(this, () -> "Indexing the map '" + fresh.name() + "'", work));
            return work;
        }));
    }

    private static void build(Terrain terrain) {
        try {
            terrain.mesh().index();
        } catch (RuntimeException | OutOfMemoryError fault) {
            LOG.warn("The map '{}' could not be indexed, so its paths take longer to find.", terrain.name(), fault);
        }
    }
}
