package dev.ninegrid.server.zone.debug;

import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.world.SearchTrace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats players' path searches step by step, for those who have asked to see them.
 *
 * <p>A trace is far slower than the search itself, so the unit does not wait for it. A zone runs one trace at a time,
 * and keeps only the newest waiting click of each player.
 */
public final class PathSearchTracer {
    private static final Logger LOG = LoggerFactory.getLogger(PathSearchTracer.class);

    private final ZoneContext context;
    private final Executor worker;
    private final Executor inbox;
    private final Map<PlayerEntity, MovementAgent.PathResult> waiting = new LinkedHashMap<>();
    private boolean busy;

    public PathSearchTracer(ZoneContext context, Executor worker, Executor inbox) {
        this.context = context;
        this.worker = worker;
        this.inbox = inbox;
    }

    /** Call after each frame's commands. */
    public void traceLastClick(PlayerEntity player) {
        MovementAgent.PathResult search = player.movement().takeSearchToTrace();
        if (search != null) {
            waiting.put(player, search);
            beginNext();
        }
    }

    private void beginNext() {
        if (busy) {
            return;
        }
        waiting.keySet()
                .removeIf(player -> !player.exists() || !player.movement().isTraced());
        if (waiting.isEmpty()) {
            return;
        }
        PlayerEntity player = waiting.keySet().iterator().next();
        MovementAgent.PathResult search = Objects.requireNonNull(waiting.remove(player));
        ZoneMap zoneMap = context.map();
        busy = true;
        worker.execute(() -> {
            Optional<SearchTrace> trace = trace(zoneMap, search);
            inbox.execute(() -> {
                busy = false;
                trace.filter(any -> zoneMap == context.map()).ifPresent(player.movement()::setTrace);
                beginNext();
            });
        });
    }

    /**
     * The result shows the route that the unit really took. Of two equally short routes, the repeated search may find
     * the other.
     */
    private static Optional<SearchTrace> trace(ZoneMap zoneMap, MovementAgent.PathResult search) {
        try {
            SearchTrace trace = zoneMap.navigation().tracePath(search.mesh(), search.from(), search.goal());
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
