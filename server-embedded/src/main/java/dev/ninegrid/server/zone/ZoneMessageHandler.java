package dev.ninegrid.server.zone;

import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.PathSearchScheduler;
import dev.ninegrid.server.zone.player.ActionQueue;
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.text.UserMessage;

/** Carries out the messages that gates send to a zone, between its frames. */
final class ZoneMessageHandler {
    /** Settling obstacles looks at every unit. After this many times in a tick, further changes wait for the frame. */
    private static final int MAX_EARLY_SETTLES = 4;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final PlayerLifecycle lifecycle;
    private final ActionQueue actions;
    private final PathSearchScheduler pathSearches;
    private final ZoneDebugger debugger;
    private final FrameProfiler profiler;

    @Checkpointed
    private int earlySettles;

    ZoneMessageHandler(
            ZoneContext context,
            ZonePlayers players,
            PlayerLifecycle lifecycle,
            ActionQueue actions,
            PathSearchScheduler pathSearches,
            ZoneDebugger debugger,
            FrameProfiler profiler) {
        this.context = context;
        this.players = players;
        this.lifecycle = lifecycle;
        this.actions = actions;
        this.pathSearches = pathSearches;
        this.debugger = debugger;
        this.profiler = profiler;
    }

    void beginTick() {
        earlySettles = 0;
    }

    /**
     * Handles one message. One for a player who has just left is rejected; the directory learns that they have left,
     * and makes up for it.
     */
    void receive(ZoneMessage message, boolean zoneIsStopping, PublishedMap published) {
        profiler.start();
        ZonePlayer player = players.withConnection(message.connection());
        if (message instanceof ZoneMessage.Join join) {
            lifecycle.handOver(join);
        } else if (player != null && !zoneIsStopping) {
            handle(message, player, published);
        } else {
            message.reject(ZoneMessage.WHILE_LEAVING);
        }
        profiler.lap(message instanceof ZoneMessage.Act ? FramePhase.RULES : FramePhase.INPUTS);
        context.dispatcher().deliverPosted();
        profiler.lap(FramePhase.RULES);
        if (message instanceof ZoneMessage.Act && earlySettles < MAX_EARLY_SETTLES && settleObstacles()) {
            earlySettles++;
        }
    }

    /** Starts the searches at once, so that a unit whose walk is cut usually has its new path by the next frame. */
    boolean settleObstacles() {
        return context.obstacleTracker().settle(pathSearches::beginIfDue);
    }

    private void handle(ZoneMessage message, ZonePlayer player, PublishedMap published) {
        PlayerEntity entity = player.entity();
        MovementAgent movement = entity.movement();
        if (message instanceof ZoneMessage.Inputs inputs) {
            for (Input input : inputs.inputs()) {
                movement.accept(input, context.frame() + 1);
            }
            debugger.noteInputs(player, inputs);
            pathSearches.beginIfDue(entity);
        } else if (message instanceof ZoneMessage.Act act) {
            actions.submit(player, act.act());
        } else if (message instanceof ZoneMessage.Away) {
            lifecycle.goAway(player);
        } else if (message instanceof ZoneMessage.Leave) {
            lifecycle.logOut(player, Code.LOGGED_OUT, UserMessage.EMPTY);
        } else if (message instanceof ZoneMessage.Skip skip) {
            movement.skipTo(skip.lastInput());
        } else if (message instanceof ZoneMessage.Knock knock) {
            movement.knock(knock.knockback());
        } else if (message instanceof ZoneMessage.Sync sync) {
            player.view().setSync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            player.view().refreshSoon();
        } else if (message instanceof ZoneMessage.Debug debug) {
            player.setDebugOptions(debug.wanted());
        } else if (message instanceof ZoneMessage.Order order) {
            debugger.execute(order, player, published);
        }
    }
}
