package dev.ninegrid.server.zone.movement;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs units' path searches on a worker pool, so that no search delays a frame. */
public final class PathSearchScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(PathSearchScheduler.class);

    // The pool serves its queues in turn. Players have their own, so that a click never waits behind a crowd of
    // creatures.
    private final Object playerQueue = new Object();
    private final Object creatureQueue = new Object();

    private final JobExecutor workers;
    private final Executor inbox;
    private final Supplier<ZoneMap> map;
    private final ZoneNavigation navigation;
    private final LongSupplier frame;
    private final LongSupplier nanoClock;
    private final LongConsumer onSearchTime;

    /**
     * Creates one zone's scheduler.
     *
     * @param map gives the zone's current map
     * @param frame gives the number of the last frame
     * @param onSearchTime receives the nanoseconds that each search took, on the zone's thread
     */
    public PathSearchScheduler(
            JobExecutor workers,
            Executor inbox,
            Supplier<ZoneMap> map,
            ZoneNavigation navigation,
            LongSupplier frame,
            LongSupplier nanoClock,
            LongConsumer onSearchTime) {
        this.workers = workers;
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
        Input walk = agent.beginSearch(frame.getAsLong() + 1, walker.unit());
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        ZoneMap searched = map.get();
        NavMesh mesh = walker.mesh();
        int radius = walker.radius();
        long obstacles = navigation.obstacleVersion();
        Position from = walker.unit().position();
        long submitted = nanoClock.getAsLong();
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

    private static Route search(ZoneMap map, NavMesh mesh, Position from, Position goal) {
        try {
            return map.navigation().findPath(mesh, from, goal);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Route(List.of(), true);
        }
    }
}
