package dev.ninegrid.server.zone;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.why.Phase;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds units' paths off the zone's thread, so that no search holds up a frame. */
final class Searches {
    private static final Logger LOG = LoggerFactory.getLogger(Searches.class);

    private final Scene scene;
    private final JobExecutor searchers;
    private final Executor inbox;
    private final LongSupplier clock;
    private final Stopwatch stopwatch;

    Searches(Scene scene, Zone.Parts parts, Executor inbox, Stopwatch stopwatch) {
        this.scene = scene;
        this.stopwatch = stopwatch;
        searchers = parts.workers().searches();
        clock = parts.clock();
        this.inbox = inbox;
    }

    void beginIfDue(Actor actor) {
        Walker walker = actor.walker();
        Input walk = walker.beginSearch(scene.frame() + 1, actor.unit());
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        Terrain searched = scene.terrain();
        Position from = actor.unit().position();
        long asked = clock.getAsLong();
        // Players have a queue of their own, so that a click never waits behind a crowd of creatures.
        Object queue = actor instanceof Avatar ? this : scene;
        searchers.submit(new Job(queue, () -> "A path search on the map '" + searched.name() + "'", () -> {
            long begun = clock.getAsLong();
            var found = new Walker.Found(walk, from, target.goal(), search(searched, from, target.goal()));
            long took = clock.getAsLong() - begun;
            inbox.execute(() -> {
                stopwatch.add(Phase.PATHS, took);
                if (actor.exists() && walker.equals(actor.walker())) {
                    walker.searched(
                            found,
                            searched != scene.terrain()
                                    || !actor.unit().position().equals(from),
                            clock.getAsLong() - asked);
                    beginIfDue(actor);
                }
            });
        }));
    }

    private static Route search(Terrain terrain, Position from, Position goal) {
        try {
            return terrain.findPath(from, goal);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Route(List.of(), true);
        }
    }
}
