package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.movement.MovementAgent;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiConsumer;

/**
 * Runs each player's actions in order, usually as they arrive.
 *
 * <p>Prediction shows a player ahead of the zone, so an action may arrive before its player has walked into range. Such
 * an action waits for the frame that the player saw themselves in, as their inputs do.
 */
public final class ActionQueue {
    private static final int MAX_WAITING = 64;

    private final ZoneContext context;
    private final ActionHandler handler;
    private final BiConsumer<PlayerEntity, Wire.Act> onDone;

    @Checkpointed
    private final Map<ZonePlayer, Queue<Request>> waiting = new LinkedHashMap<>();

    private record Request(ConnectionRef connection, Wire.Act act, long lastFrame) {}

    /** @param onDone is told of each action or command that has succeeded */
    public ActionQueue(ZoneContext context, BiConsumer<PlayerEntity, Wire.Act> onDone) {
        this.context = context;
        this.onDone = onDone;
        handler = new ActionHandler(context);
    }

    public void submit(ZonePlayer player, Wire.Act act) {
        Queue<Request> requests = waiting.computeIfAbsent(player, first -> new ArrayDeque<>());
        long lastFrame = Math.min(act.getOwnFrame(), context.frame() + MovementAgent.MAX_LEAD_FRAMES);
        requests.add(new Request(player.connection(), act, lastFrame));
        if (run(player, requests, true)) {
            waiting.remove(player);
        }
    }

    /** Tries the waiting actions again. Call after each frame. */
    public void retry() {
        waiting.entrySet().removeIf(entry -> run(entry.getKey(), entry.getValue(), true));
    }

    /** Runs or refuses every waiting action now. */
    public void flush() {
        waiting.entrySet().removeIf(entry -> run(entry.getKey(), entry.getValue(), false));
    }

    /** Returns whether none is left. */
    private boolean run(ZonePlayer player, Queue<Request> requests, boolean mayWait) {
        // A new connection numbers its requests from the start, and would mistake the answers to older ones.
        requests.removeIf(
                request -> player.entity().isGone() || !request.connection().equals(player.connection()));
        while (!requests.isEmpty()) {
            Request next = requests.element();
            boolean isEarly = mayWait && context.frame() < next.lastFrame() && requests.size() <= MAX_WAITING;
            ActionHandler.Outcome outcome = handler.execute(player.entity(), next.act(), isEarly);
            if (outcome == ActionHandler.Outcome.NOT_YET) {
                return false;
            }
            requests.remove();
            if (outcome == ActionHandler.Outcome.DONE) {
                onDone.accept(player.entity(), next.act());
            }
            context.dispatcher().deliverPosted();
        }
        return true;
    }
}
