package dev.ninegrid.server.zone;

import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.crowd.Body;
import dev.ninegrid.server.zone.crowd.Crowd;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.debug.PathSearchTracer;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.FrameEvents;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.movement.PathSearchScheduler;
import dev.ninegrid.server.zone.player.ActionQueue;
import dev.ninegrid.server.zone.player.MailDelivery;
import dev.ninegrid.server.zone.player.PartyReporter;
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.quest.QuestEvaluator;
import dev.ninegrid.server.zone.recording.EventLog;
import dev.ninegrid.server.zone.replication.FrameBatchBuilder;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.world.Command;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs the phases of a zone's frame, in two halves. {@link #playFrame} turns inputs into commands, steps the units and
 * sends the result to the gates. {@link #runRules} then raises the frame's events, and what their handlers order
 * becomes part of the next frame.
 */
final class FramePipeline {
    private final ZoneContext context;
    private final ZonePlayers players;
    private final PlayerLifecycle lifecycle;
    private final MailDelivery mail;
    private final ActionQueue actions;
    private final MapUnitSpawner spawner;
    private final Crowd crowd;
    private final PathSearchScheduler pathSearches;
    private final ZoneMessageHandler messages;
    private final ZoneDebugger debugger;
    private final PathSearchTracer tracer;
    private final FrameProfiler profiler;
    private final EventLog eventLog;
    private final LongSupplier nanoClock;
    private final FrameEvents frameEvents;
    private final QuestEvaluator quests;
    private final PartyReporter parties;

    FramePipeline(
            ZoneContext context,
            ZonePlayers players,
            PlayerLifecycle lifecycle,
            MailDelivery mail,
            ActionQueue actions,
            MapUnitSpawner spawner,
            Crowd crowd,
            PathSearchScheduler pathSearches,
            ZoneMessageHandler messages,
            ZoneDebugger debugger,
            PathSearchTracer tracer,
            FrameProfiler profiler,
            EventLog eventLog,
            LongSupplier nanoClock) {
        this.context = context;
        this.players = players;
        this.lifecycle = lifecycle;
        this.mail = mail;
        this.actions = actions;
        this.spawner = spawner;
        this.crowd = crowd;
        this.pathSearches = pathSearches;
        this.messages = messages;
        this.debugger = debugger;
        this.tracer = tracer;
        this.profiler = profiler;
        this.eventLog = eventLog;
        this.nanoClock = nanoClock;
        frameEvents = new FrameEvents(context);
        quests = new QuestEvaluator(context, players);
        parties = new PartyReporter(context, players);
    }

    /** Issues commands, steps the units, reassigns cells, and sends each gate the result. */
    void playFrame(ZoneEvent.Tick tick, PublishedMap published) {
        long start = nanoClock.getAsLong();
        profiler.start();
        quests.update();
        parties.update();
        profiler.lap(FramePhase.RULES);

        messages.settleObstacles();
        context.beginFrame();
        long frame = context.frame();
        AoiGrid aoi = context.aoi();
        ZoneMap map = context.map();

        lifecycle.reportHiddenPlayers();
        lifecycle.issueAwayCommands();
        Consumer<Command> issue = aoi::issue;
        for (Entity entity : context.entities().all()) {
            Body body = entity.body();
            if ((body != null || !entity.movement().isIdleIn(frame)) && !crowd.admit(entity, body)) {
                entity.movement().issueCommandsAlone(frame, entity, issue);
            }
        }
        crowd.issueCommands(frame, issue);
        context.projectiles().issueCommands();
        profiler.lap(FramePhase.INPUTS);

        aoi.step(map.grid());
        profiler.lap(FramePhase.STEP);

        aoi.reassignCells(map.grid());
        var batches =
                new FrameBatchBuilder(frame, published, aoi, context.tint().fade());
        for (ZonePlayer player : players.all()) {
            if (!player.isAway()) {
                batches.include(player.view(), player.entity());
            }
        }
        profiler.lap(FramePhase.AOI);

        batches.deliver(() -> tick.lateNanos() + nanoClock.getAsLong() - start);
        profiler.lap(FramePhase.ENCODE);

        context.interactions().closeInvalid();
        for (ZonePlayer player : players.all()) {
            player.flushMessages();
            tracer.traceLastClick(player.entity());
            debugger.reportClick(player, start);
        }
        debugger.noteFrame(published);
        aoi.endFrame();
        eventLog.noteFrame();
        tick.onFrameSent().run();
    }

    /** Raises the frame's events, lets players leave, and starts the path searches for the next frame. */
    void runRules() {
        profiler.start();
        frameEvents.raiseMovementEvents();
        spawner.respawnDue();
        frameEvents.raiseTimersAndFrame();
        actions.retry();
        lifecycle.afterFrame();
        mail.afterFrame();
        context.dispatcher().deliverPosted();
        profiler.lap(FramePhase.RULES);

        messages.settleObstacles();
        for (Entity entity : context.entities().all()) {
            pathSearches.beginIfDue(entity);
        }
        profiler.lap(FramePhase.INPUTS);
        debugger.noteTiming();
    }
}
