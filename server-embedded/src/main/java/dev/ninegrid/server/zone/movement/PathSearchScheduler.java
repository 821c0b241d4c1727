package dev.ninegrid.server.zone.movement;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs units' path searches on a worker pool, so that no search delays a frame. A click's search is first tried on the
 * zone's thread, within a budget: most are cheaper than the handover, and cannot go stale there.
 */
public final class PathSearchScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(PathSearchScheduler.class);

    // The pool serves its queues in turn. Players have their own, so that a click never waits behind a crowd of
    // creatures.
    private final Object playerQueue = new Object();
    private final Object creatureQueue = new Object();

    private final JobExecutor workers;
    private final long shortSearchNanos;
    private final Executor inbox;
    private final Supplier<ZoneMap> map;
    private final ZoneNavigation navigation;
    private final LongSupplier frame;
    private final LongSupplier nanoClock;
    private final LongConsumer onSearchTime;
    private long budgetFrame;
    private long spentNanos;

    /**
     * Creates one zone's scheduler.
     *
     * @param shortSearchTime the budget of each frame for searches on the zone's thread
     * @param map gives the zone's current map
     * @param frame gives the number of the last frame
     * @param onSearchTime receives the nanoseconds that each search took, on the zone's thread
     */
    public PathSearchScheduler(
            JobExecutor workers,
            Duration shortSearchTime,
            Executor inbox,
            Supplier<ZoneMap> map,
            ZoneNavigation navigation,
            LongSupplier frame,
            LongSupplier nanoClock,
            LongConsumer onSearchTime) {
        this.workers = workers;
        shortSearchNanos = shortSearchTime.toNanos();
        this.inbox = inbox;
        this.map = map;
        this.navigation = navigation;
        this.frame = frame;
        this.nanoClock = nanoClock;
        this.onSearchTime = onSearchTime;
    }

    /** Starts a search if the unit has a walk due in the next frame, and no search running. */
    public void beginIfDue(Movable walker) {
        MovementAgent agent = walker.movement();
        Input walk = agent.beginSearch(frame.getAsLong() + 1, walker);
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        ZoneMap searched = map.get();
        NavMesh mesh = walker.mesh();
        int radius = walker.radius();
        long obstacles = navigation.obstacleVersion();
        Position from = walker.unit().position();
        long submitted = nanoClock.getAsLong();
        Route route = walker.isPlayer() ? searchHere(searched, mesh, from, target.goal(), submitted) : null;
        if (route != null) {
            agent.endSearch(
                    new MovementAgent.PathResult(walk, mesh, from, target.goal(), route),
                    false,
                    nanoClock.getAsLong() - submitted);
            return;
        }
        Object queue = walker.isPlayer() ? playerQueue : creatureQueue;
        workers.submit(new Job(queue, () -> "A path search on the map '" + searched.name() + "'", () -> {
            long begun = nanoClock.getAsLong();
            var result = new MovementAgent.PathResult(
                    walk, mesh, from, target.goal(), search(searched, mesh, from, target.goal()));
            long took = nanoClock.getAsLong() - begun;
            inbox.execute(() -> {
                onSearchTime.accept(took);
                if (!walker.isGone() && agent.equals(walker.movement())) {
                    boolean stale = searched != map.get()
                            || radius != walker.radius()
                            || !walker.unit().position().equals(from)
                            || (obstacles != navigation.obstacleVersion() && agent.isOutdated(result, walker.mesh()));
                    agent.endSearch(result, stale, nanoClock.getAsLong() - submitted);
                    beginIfDue(walker);
                }
            });
        }));
    }

    private @Nullable Route searchHere(ZoneMap searched, NavMesh mesh, Position from, Position goal, long begun) {
        if (budgetFrame != frame.getAsLong()) {
            budgetFrame = frame.getAsLong();
            spentNanos = 0;
        }
        if (spentNanos >= shortSearchNanos) {
            return null;
        }
        try {
            return searched.navigation().findShortPath(mesh, from, goal);
        } catch (RuntimeException fault) {
            // The pool repeats the search, and reports its fault.
            return null;
        } finally {
            spentNanos += nanoClock.getAsLong() - begun;
        }
    }

    private static Route search(ZoneMap map, NavMesh mesh, Position from, Position goal) {
        try {
            return map.navigation().findPath(mesh, from, goal);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Route(List.of(), true);
        }
    }
}
