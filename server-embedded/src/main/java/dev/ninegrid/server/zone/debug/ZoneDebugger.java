package dev.ninegrid.server.zone.debug;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.VisibilityExplainer;
import dev.ninegrid.journal.CellLoadCounter;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.player.ClickTimer;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.recording.EventLog;
import dev.ninegrid.server.zone.replication.FrameBatchBuilder;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Executes the workbench's orders in one zone, and sends it reports. The frame loop calls it at each point that it may
 * need to observe.
 */
public final class ZoneDebugger {
    private static final int TICKS_BETWEEN_REPORTS = 5;

    /** How long changes keep their exact lines after a debug order, or after the server's owner has left. */
    private static final int TICKS_WITH_LINES = 10 * 60 * FrameRate.PER_SECOND;

    /** Each lookup walks the stack. Further changes in the tick name only their handler. */
    private static final int LINE_LOOKUPS_PER_TICK = 100;

    private final FrameProfiler profiler;
    private final FrameRateControl frameRate;
    private final ZoneRecorder recorder;
    private final LongSupplier nanoClock;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final Map<ConnectionRef, DebugSubscription> subscriptions = new LinkedHashMap<>();
    private final Deque<List<Wire.Block>> lastSecond = new ArrayDeque<>();
    private final Runnable restartZone;
    private long ticks;
    private int ticksLeftWithLines;

    public ZoneDebugger(
            ZoneContext context,
            ZonePlayers players,
            FrameProfiler profiler,
            RecordingConfig recordings,
            EventLog events,
            LongSupplier nanoClock,
            Runnable restartZone) {
        this.restartZone = restartZone;
        this.context = context;
        this.players = players;
        this.profiler = profiler;
        this.nanoClock = nanoClock;
        frameRate = new FrameRateControl(players);
        recorder = new ZoneRecorder(context, recordings, nanoClock, events);
    }

    public void execute(ZoneMessage.Order message, ZonePlayer sender, PublishedMap map) {
        Wire.DebugOrder order = message.order();
        ticksLeftWithLines = TICKS_WITH_LINES;
        switch (order.getKindCase()) {
            case WATCH -> watch(message, sender);
            case SLOWNESS -> slow(message, sender);
            case STEP -> {
                frameRate.step(sender);
                message.grant(UserMessage.EMPTY);
            }
            case TELEPORT ->
                withUnit(message, order.getTeleport().getUnit(), entity -> {
                    context.causes()
                            .during(
                                    EngineCause.DEBUGGER,
                                    sender.entity(),
                                    () -> entity.teleport(ApiPoints.toPoint(WorldCodec.decodePosition(
                                            order.getTeleport().getTo()))));
                    recorder.noteTeleport(entity);
                    players.all().stream()
                            .filter(told -> told.equals(sender) || told.entity().equals(entity))
                            .map(ZonePlayer::connection)
                            .forEach(connection -> connection.tell(Wire.ServerMessage.newBuilder()
                                    .setTeleported(entity.id())
                                    .build()));
                    message.grant(UserMessage.of(
                            "Teleported %s to %s.",
                            DebugText.name(entity.unit()),
                            DebugText.place(entity.unit().position())));
                });
            case DROP_LINK -> withUnit(message, order.getDropLink(), entity -> dropLink(message, entity));
            case SIGHT -> explainSight(message);
            case RECORD -> recorder.execute(message, map);
            case MOVES_OF -> message.grant(new HistoryReporter(context).explainMoves(order.getMovesOf()));
            case RESTART -> restart(message, sender);
            case RESET_HANDLER_TIMES -> {
                context.dispatcher().times().clear();
                message.grant(UserMessage.EMPTY);
            }
            case BOTS, KIND_NOT_SET -> message.refuse(UserMessage.of("The server knows no such order. Update it."));
        }
    }

    private void watch(ZoneMessage.Order message, ZonePlayer sender) {
        Wire.DebugOrder.Watch wanted = message.order().getWatch();
        Entity viewedAs = context.entities().withId(wanted.getViewAs());
        subscriptions
                .computeIfAbsent(sender.connection(), connection -> new DebugSubscription(context, players))
                .renew(wanted);
        sender.view().viewAs(sender.entity().equals(viewedAs) ? null : viewedAs);
        if (viewedAs == null && wanted.getViewAs() != 0) {
            message.refuse(noSuchUnit("#" + wanted.getViewAs()));
        } else {
            message.grant(UserMessage.EMPTY);
        }
    }

    private void restart(ZoneMessage.Order message, ZonePlayer sender) {
        context.causes().during(EngineCause.RESTARTED, sender.entity(), restartZone);
        UserMessage notice =
                UserMessage.of("%s restarted the zone.", sender.identity().name());
        players.all().stream()
                .filter(player -> !player.equals(sender))
                .forEach(player -> player.entity().queueNotice(notice));
        message.grant(UserMessage.of("Restarted the zone."));
    }

    private void slow(ZoneMessage.Order message, ZonePlayer sender) {
        int slowness = message.order().getSlowness();
        if (slowness < 0 || slowness > Protocol.MAX_SLOWNESS) {
            message.refuse(UserMessage.of(
                    "A zone can be up to %s times as slow. Give less, or pause it.", Protocol.MAX_SLOWNESS));
        } else {
            frameRate.set(slowness, sender);
            message.grant(UserMessage.EMPTY);
        }
    }

    private void withUnit(ZoneMessage.Order message, int id, Consumer<Entity> task) {
        Optional.ofNullable(context.entities().withId(id))
                .ifPresentOrElse(task, () -> message.refuse(noSuchUnit("#" + id)));
    }

    private static UserMessage noSuchUnit(String typed) {
        return UserMessage.of(
                "There is no '%s' in this zone. Check the spelling, or pick a unit on the map.",
                UntrustedText.excerpt(typed));
    }

    private void dropLink(ZoneMessage.Order message, Entity entity) {
        players.all().stream()
                .filter(player -> player.entity().equals(entity)
                        && !player.isAway()
                        && !(player.connection().gate() instanceof NoOpGateLink))
                .findFirst()
                .map(ZonePlayer::connection)
                .ifPresentOrElse(
                        connection -> {
                            message.grant(UserMessage.of("Dropped the link of %s.", DebugText.name(entity.unit())));
                            connection.dropConnection();
                        },
                        () -> message.refuse(UserMessage.of(
                                "%s has no link to drop. Pick a player who is connected.",
                                DebugText.name(entity.unit()))));
    }

    private void explainSight(ZoneMessage.Order message) {
        Wire.DebugOrder.Sight asked = message.order().getSight();
        Entity viewer = findUnit(asked.getViewer());
        Entity seen = findUnit(asked.getSeen());
        if (viewer == null || seen == null) {
            message.refuse(noSuchUnit(viewer == null ? asked.getViewer() : asked.getSeen()));
        } else if (!seen.isKnownTo(viewer)) {
            message.grant(VisibilityExplainer.explainHidden(viewer.unit(), seen.unit(), seen.hidingFlag()));
        } else {
            message.grant(VisibilityExplainer.explain(
                    viewer.unit(),
                    seen.unit(),
                    context.map().grid(),
                    viewer.cellHistory().lastSeparationFrom(seen.cellHistory())));
        }
    }

    private @Nullable Entity findUnit(String typed) {
        return DebugText.find(context.aoi().units(), typed)
                .map(unit -> context.entities().withId(unit.id()))
                .orElse(null);
    }

    /** Whether this tick is to run a frame. Call once in each tick. */
    public boolean isFrameDue() {
        return frameRate.isFrameDue();
    }

    public boolean isPaused() {
        return frameRate.isPaused();
    }

    public void noteInputs(ZonePlayer player, ZoneMessage.Inputs inputs) {
        recorder.note(player.entity(), inputs.inputs());
        ClickTimer timer = player.clickTimer();
        if (timer != null) {
            timer.noteInputs(inputs, player.entity().movement(), nanoClock.getAsLong());
        }
    }

    public void noteAction(PlayerEntity player, Wire.Act granted) {
        recorder.note(player, granted);
    }

    /** Sends the timing of the player's last click, if they want it and this frame has executed the click. */
    public void reportClick(ZonePlayer player, long frameStartNanos) {
        ClickTimer timer = player.clickTimer();
        if (timer != null) {
            timer.report(
                    player.connection(),
                    player.entity().movement(),
                    context.frame(),
                    frameStartNanos,
                    nanoClock.getAsLong());
        }
    }

    /** Starts an automatic recording before the event that calls for it, so that the first player's arrival is in it. */
    public void beforeEvent(ZoneEvent event, PublishedMap map) {
        recorder.openIfAutomatic(
                map, event instanceof ZoneEvent.PlayerAdmitted || !players.all().isEmpty());
    }

    /** Ends the zone's recording, if it has one. */
    public void close() {
        recorder.close();
    }

    /** Call after the step, while the AOI grid still holds the frame's events. */
    public void noteFrame(PublishedMap map) {
        boolean counts = isWanted(Wire.DebugOrder.Watch::getCensus);
        if (counts || recorder.isOn()) {
            List<Wire.Block> blocks = context.aoi()
                    .blocks(cell -> FrameBatchBuilder.isChecksumDue(cell.x(), cell.y(), context.frame()))
                    .map(WorldCodec::encode)
                    .toList();
            recorder.noteFrame(map, blocks);
            lastSecond.add(blocks);
        }
        while (lastSecond.size() > (counts ? FrameRate.PER_SECOND : 0)) {
            lastSecond.remove();
        }
        subscriptions.values().forEach(DebugSubscription::noteCommands);
    }

    /** Call after the frame's events have been handled. */
    public void noteTiming() {
        if (profiler.isOn()) {
            Timing timing = profiler.take(context.frame());
            recorder.note(timing);
            subscriptions.values().forEach(watch -> watch.note(timing));
        }
    }

    /** Call last in each tick, whether or not it had a frame. */
    public void endTick(PublishedMap map) {
        if (!subscriptions.isEmpty()) {
            subscriptions.entrySet().removeIf(watch -> endIfOver(watch.getKey(), watch.getValue()));
            if (++ticks % TICKS_BETWEEN_REPORTS == 0) {
                report();
            }
        }
        allowLineLookups();
        recorder.openOrClose(map, !players.all().isEmpty());
        profiler.setOn(recorder.isOn() || isWanted(Wire.DebugOrder.Watch::getTimings));
    }

    /** The owner of a local server is its developer, who should get exact lines without having asked before. */
    private void allowLineLookups() {
        if (context.frame() % FrameRate.PER_SECOND == 1
                && players.all().stream().anyMatch(player -> player.identity().owner())) {
            ticksLeftWithLines = TICKS_WITH_LINES;
        }
        ticksLeftWithLines = Math.max(0, ticksLeftWithLines - 1);
        context.history().allowLineLookups(ticksLeftWithLines > 0 ? LINE_LOOKUPS_PER_TICK : 0);
    }

    private boolean endIfOver(ConnectionRef connection, DebugSubscription watch) {
        ZonePlayer subscriber = players.withConnection(connection);
        boolean over = watch.hasExpired() || subscriber == null || subscriber.isAway();
        if (over && subscriber != null) {
            subscriber.view().viewAs(null);
        }
        return over;
    }

    private boolean isWanted(Predicate<Wire.DebugOrder.Watch> part) {
        return !subscriptions.isEmpty()
                && subscriptions.values().stream()
                        .map(DebugSubscription::wanted)
                        .anyMatch(part);
    }

    private void report() {
        subscriptions.forEach((connection, watch) -> {
            var report = Wire.ZoneReport.newBuilder().setFrame(context.frame()).setRecording(recorder.isOn());
            if (watch.wanted().getCensus()) {
                CellLoadCounter.addTo(
                        report, context.aoi().units(), lastSecond.stream().flatMap(List::stream));
            }
            watch.send(connection, report);
        });
    }
}
