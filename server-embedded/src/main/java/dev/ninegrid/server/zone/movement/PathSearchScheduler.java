package dev.ninegrid.server.zone.movement;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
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
    private final ExternalInputs external;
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
            ExternalInputs external,
            Supplier<ZoneMap> map,
            ZoneNavigation navigation,
            LongSupplier frame,
            LongSupplier nanoClock,
            LongConsumer onSearchTime) {
        this.workers = workers;
        shortSearchNanos = shortSearchTime.toNanos();
        this.external = external;
        this.map = map;
        this.navigation = navigation;
        this.frame = frame;
        this.nanoClock = nanoClock;
        this.onSearchTime = onSearchTime;
    }

    /** Starts a search if the unit has a walk due in the next frame, and no search running. */
    public void beginIfDue(Movable walker) {
        MovementAgent agent = walker.movement();
        Input walk = agent.walkToSearch(frame.getAsLong() + 1, walker);
        if (walk == null || !(walk.intent() instanceof Intent.WalkTo target)) {
            return;
        }
        NavMesh mesh = walker.mesh();
        var search = new MovementAgent.Search(
                walk, walker.unit().position(), target.goal(), walker.radius(), navigation.obstacleVersion());
        agent.beginSearch(search);
        long submitted = nanoClock.getAsLong();
        Optional<Route> route = walker.isPlayer()
                ? external.read(
                        ExternalInputs.Source.SHORT_SEARCH,
                        keyOf(walker, search),
                        () -> Optional.ofNullable(searchHere(map.get(), mesh, search.from(), search.goal(), submitted)))
                : Optional.empty();
        if (route.isPresent()) {
            agent.endSearch(resultOf(search, mesh, route.get()), false, nanoClock.getAsLong() - submitted);
        } else {
            submit(walker, search, submitted);
        }
    }

    /** Starts the search again that the unit had running when a checkpoint was taken. */
    public void resume(Movable walker) {
        MovementAgent.Search search = walker.movement().runningSearch();
        if (search != null) {
            submit(walker, search, nanoClock.getAsLong());
        }
    }

    private void submit(Movable walker, MovementAgent.Search search, long submitted) {
        MovementAgent agent = walker.movement();
        ZoneMap searched = map.get();
        NavMesh mesh = walker.mesh();
        Object queue = walker.isPlayer() ? playerQueue : creatureQueue;
        var took = new AtomicLong();
        Supplier<Route> work = () -> {
            long begun = nanoClock.getAsLong();
            Route route = search(searched, mesh, search.from(), search.goal());
            took.set(nanoClock.getAsLong() - begun);
            return route;
        };
        Executor worker = task ->
                workers.submit(new Job(queue, () -> "A path search on the map '" + searched.name() + "'", task));
        external.request(
                ExternalInputs.Source.SEARCH,
                keyOf(walker, search),
                () -> CompletableFuture.supplyAsync(work, worker),
                route -> {
                    onSearchTime.accept(took.get());
                    if (!walker.isGone() && agent.equals(walker.movement())) {
                        MovementAgent.PathResult result = resultOf(search, mesh, route.join());
                        agent.endSearch(result, isStale(walker, search, result), nanoClock.getAsLong() - submitted);
                        beginIfDue(walker);
                    }
                });
    }

    private boolean isStale(Movable walker, MovementAgent.Search search, MovementAgent.PathResult result) {
        MovementAgent agent = walker.movement();
        return agent.isSearchOnOldMap()
                || search.radius() != walker.radius()
                || !walker.unit().position().equals(search.from())
                || (search.obstacleVersion() != navigation.obstacleVersion()
                        && agent.isOutdated(result, walker.mesh()));
    }

    private static MovementAgent.PathResult resultOf(MovementAgent.Search search, NavMesh mesh, Route route) {
        return new MovementAgent.PathResult(search.walk(), mesh, search.from(), search.goal(), route);
    }

    private static long keyOf(Movable walker, MovementAgent.Search search) {
        return ExternalInputs.keyOf(
                walker.unit().id(),
                PlaneMath.point(search.from()),
                PlaneMath.point(search.goal()),
                search.radius(),
                search.obstacleVersion());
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
        } catch (RuntimeException | Error e) {
            LOG.error("The path search from {} to {} failed, so the unit stops", from, goal, e);
            return new Route(List.of(), true);
        }
    }
}
