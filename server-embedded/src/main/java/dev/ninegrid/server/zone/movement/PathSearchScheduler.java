package dev.ninegrid.server.zone.movement;

import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds units' paths off the zone's thread, so that no search holds up a frame. */
public final class PathSearchScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(PathSearchScheduler.class);

    private final ZoneContext context;
    private final JobExecutor searchers;
    private final Executor inbox;
    private final LongSupplier clock;
    private final FrameProfiler profiler;

    public PathSearchScheduler(
            ZoneContext context, ZoneSimulation.Dependencies parts, Executor inbox, FrameProfiler profiler) {
        this.context = context;
        this.profiler = profiler;
        searchers = parts.workers().searches();
        clock = parts.clock();
        this.inbox = inbox;
    }

    public void beginIfDue(Entity entity) {
        MovementAgent movement = entity.movement();
        Input walk = movement.beginSearch(context.frame() + 1, entity.unit());
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        ZoneMap searched = context.zoneMap();
        Position from = entity.unit().position();
        long asked = clock.getAsLong();
        // Players have a queue of their own, so that a click never waits behind a crowd of creatures.
        Object queue = entity instanceof PlayerEntity ? this : context;
        searchers.submit(new Job(queue, () -> "A path search on the map '" + searched.name() + "'", () -> {
            long begun = clock.getAsLong();
            var found = new MovementAgent.PathResult(walk, from, target.goal(), search(searched, from, target.goal()));
            long took = clock.getAsLong() - begun;
            inbox.execute(() -> {
                profiler.add(FramePhase.PATHS, took);
                if (entity.exists() && movement.equals(entity.movement())) {
                    movement.searched(
                            found,
                            searched != context.zoneMap()
                                    || !entity.unit().position().equals(from),
                            clock.getAsLong() - asked);
                    beginIfDue(entity);
                }
            });
        }));
    }

    private static Route search(ZoneMap zoneMap, Position from, Position goal) {
        try {
            return zoneMap.findPath(from, goal);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Route(List.of(), true);
        }
    }
}
