package dev.ninegrid.fx.quest;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Keeps the shortest path to a quest's goal up to date in the background, so that the arrow leads around walls. */
final class QuestRoute {
    static final Duration SEARCH_PERIOD = Duration.ofMillis(200);

    /** The arrow skips nearer bends. It would swing about beside one, and the player may have passed it already. */
    private static final int MIN_BEND_DISTANCE = 3 * Position.PER_TILE / 2;

    private final Executor worker;
    private @Nullable Search search;
    private List<Position> bends = List.of();

    private record Search(
            NavMesh mesh, Position from, Position goal, long startNanos, CompletableFuture<Result> result) {}

    /** Each search passes its finder on to the next, so that only one thread uses it at a time. */
    private record Result(PathFinder finder, List<Position> bends) {}

    QuestRoute(Executor worker) {
        this.worker = worker;
    }

    /** The next bend of the path, or the goal itself if the way is straight or no path is known yet. */
    Position nextWaypoint(NavMesh mesh, Position from, Position goal, long nanos) {
        Search last = search;
        if (last == null || !last.mesh().baked().equals(mesh.baked())) {
            bends = List.of();
            search = start(CompletableFuture.supplyAsync(() -> new PathFinder(mesh), worker), mesh, from, goal, nanos);
        } else if (last.result().isDone() && !last.result().isCompletedExceptionally()) {
            bends = last.result().join().bends();
            boolean hasChanged = !last.mesh().equals(mesh)
                    || !last.from().equals(from)
                    || !last.goal().equals(goal);
            // The clock of a replay can run backward.
            if (hasChanged && Math.abs(nanos - last.startNanos()) >= SEARCH_PERIOD.toNanos()) {
                search = start(last.result().thenApply(Result::finder), mesh, from, goal, nanos);
            }
        }
        return bends.stream()
                .filter(bend -> bend.distanceTo(from) >= MIN_BEND_DISTANCE)
                .findFirst()
                .orElse(goal);
    }

    private Search start(CompletableFuture<PathFinder> idle, NavMesh mesh, Position from, Position goal, long nanos) {
        CompletableFuture<Result> result = idle.thenApplyAsync(
                finder -> {
                    List<Position> corners = finder.find(mesh, from, goal).corners();
                    return new Result(finder, corners.subList(0, Math.max(0, corners.size() - 1)));
                },
                worker);
        return new Search(mesh, from, goal, nanos, result);
    }
}
