package dev.ninegrid.server.zone;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.Route;
import dev.ninegrid.why.Phase;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds units' paths off the zone's thread, so that no search holds up a frame. */
final class Searches {
    private static final Logger LOG = LoggerFactory.getLogger(Searches.class);

    private final Scene scene;
    private final Executor searchers;
    private final Executor inbox;
    private final LongSupplier clock;
    private final Stopwatch stopwatch;

    Searches(Scene scene, Zone.Parts parts, Executor inbox, Stopwatch stopwatch) {
        this.scene = scene;
        this.stopwatch = stopwatch;
        searchers = parts.searchers();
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
        boolean traced = walker.isTraced();
        long asked = clock.getAsLong();
        searchers.execute(() -> {
            long begun = clock.getAsLong();
            Walker.Found found = search(searched, walk, from, target.goal(), traced);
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
        });
    }

    private static Walker.Found search(Terrain terrain, Input walk, Position from, Position goal, boolean traced) {
        try {
            if (!traced) {
                return new Walker.Found(walk, terrain.findPath(from, goal), null);
            }
            SearchTrace trace = terrain.tracePath(from, goal);
            return new Walker.Found(walk, new Route(trace.corners(), trace.partial()), trace);
        } catch (RuntimeException e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Walker.Found(walk, new Route(List.of(), true), null);
        }
    }
}
