package dev.ninegrid.server.zone;

import dev.ninegrid.world.SearchTrace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats players' path searches step by step, for those who have asked to see them. That is far slower than the search
 * itself, so the unit sets off without waiting for it. A zone has one trace under way, and of a player's clicks that wait
 * only the newest is traced.
 */
final class SearchTracer {
    private static final Logger LOG = LoggerFactory.getLogger(SearchTracer.class);

    private final Scene scene;
    private final Executor worker;
    private final Executor inbox;
    private final Map<Avatar, Walker.Found> waiting = new LinkedHashMap<>();
    private boolean busy;

    SearchTracer(Scene scene, Executor worker, Executor inbox) {
        this.scene = scene;
        this.worker = worker;
        this.inbox = inbox;
    }

    /** Call after each frame's commands. */
    void traceLastClick(Avatar player) {
        Walker.Found search = player.walker().takeSearchToTrace();
        if (search != null) {
            waiting.put(player, search);
            beginNext();
        }
    }

    private void beginNext() {
        if (busy) {
            return;
        }
        waiting.keySet().removeIf(player -> !player.exists() || !player.walker().isTraced());
        if (waiting.isEmpty()) {
            return;
        }
        Avatar player = waiting.keySet().iterator().next();
        Walker.Found search = Objects.requireNonNull(waiting.remove(player));
        Terrain terrain = scene.terrain();
        busy = true;
        worker.execute(() -> {
            Optional<SearchTrace> trace = trace(terrain, search);
            inbox.execute(() -> {
                busy = false;
                trace.filter(any -> terrain == scene.terrain()).ifPresent(player.walker()::setTrace);
                beginNext();
            });
        });
    }

    /** It shows the route that the unit took, since of two that are equally short the trace may find the other. */
    private static Optional<SearchTrace> trace(Terrain terrain, Walker.Found search) {
        try {
            SearchTrace trace = terrain.tracePath(search.from(), search.goal());
            return Optional.of(new SearchTrace(
                    search.from(),
                    search.goal(),
                    search.route().corners(),
                    search.route().partial(),
                    trace.expanded(),
                    trace.expandedCount()));
        } catch (RuntimeException e) {
            LOG.error("The path search from {} to {} could not be traced", search.from(), search.goal(), e);
            return Optional.empty();
        }
    }
}
