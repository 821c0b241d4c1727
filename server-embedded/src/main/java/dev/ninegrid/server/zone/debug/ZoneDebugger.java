package dev.ninegrid.server.zone.debug;

import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.VisibilityExplainer;
import dev.ninegrid.journal.CellLoadCounter;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.player.PlayerRegistry;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.replication.FrameBatchBuilder;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries out debuggers' orders in one zone, and reports to them. With none, it costs a few tests of a flag in each frame. */
public final class ZoneDebugger {
    private static final int TICKS_BETWEEN_REPORTS = 5;

    public final FrameProfiler profiler;
    public final FrameRateControl tempo;
    public final ZoneRecorder recorder;

    private final ZoneContext context;
    private final PlayerRegistry players;
    private final Map<ConnectionRef, DebugSubscription> watches = new LinkedHashMap<>();
    private final Deque<List<Wire.Block>> lastSecond = new ArrayDeque<>();
    private long ticks;

    public ZoneDebugger(ZoneContext context, PlayerRegistry players, ZoneSimulation.Dependencies parts) {
        this.context = context;
        this.players = players;
        profiler = new FrameProfiler(parts.clock());
        tempo = new FrameRateControl(players);
        recorder = new ZoneRecorder(context, parts.recordings(), parts.clock());
    }

    public void obey(ZoneMessage.Order message, ZonePlayer sender, PublishedMap map) {
        Wire.DebugOrder order = message.order();
        switch (order.getKindCase()) {
            case WATCH -> watch(message, sender);
            case SLOWNESS -> slow(message, sender);
            case STEP -> {
                tempo.step(sender);
                message.grant("");
            }
            case TELEPORT ->
                withUnit(message, order.getTeleport().getUnit(), entity -> {
                    entity.teleport(Entity.pointOf(
                            WorldCodec.decodePosition(order.getTeleport().getTo())));
                    recorder.noteTeleport(entity);
                    players.all().stream()
                            .filter(told ->
                                    told.equals(sender) || told.playerEntity().equals(entity))
                            .map(ZonePlayer::connection)
                            .forEach(connection -> connection.tell(Wire.ServerMessage.newBuilder()
                                    .setTeleported(entity.id())
                                    .build()));
                    message.grant("Teleported " + DebugText.name(entity.unit()) + " to "
                            + DebugText.place(entity.unit().position()) + ".");
                });
            case DROP_LINK -> withUnit(message, order.getDropLink(), entity -> dropLink(message, entity));
            case SIGHT -> explainSight(message);
            case RECORD -> recorder.obey(message, map);
            case BOTS, KIND_NOT_SET -> message.refuse("The server knows no such order. Update it.");
        }
    }

    private void watch(ZoneMessage.Order message, ZonePlayer sender) {
        Wire.DebugOrder.Watch wanted = message.order().getWatch();
        Entity lender = context.entities.withId(wanted.getViewAs());
        watches.computeIfAbsent(sender.connection(), connection -> new DebugSubscription(context, players))
                .renew(wanted);
        sender.view().borrow(sender.playerEntity().equals(lender) ? null : lender);
        if (lender == null && wanted.getViewAs() != 0) {
            message.refuse(noSuchUnit("#" + wanted.getViewAs()));
        } else {
            message.grant("");
        }
    }

    private void slow(ZoneMessage.Order message, ZonePlayer sender) {
        int slowness = message.order().getSlowness();
        if (slowness < 0 || slowness > Protocol.MAX_SLOWNESS) {
            message.refuse("A zone can be up to " + Protocol.MAX_SLOWNESS + " times as slow. Give less, or pause it.");
        } else {
            tempo.set(slowness, sender);
            message.grant("");
        }
    }

    private void withUnit(ZoneMessage.Order message, int id, Consumer<Entity> task) {
        Optional.ofNullable(context.entities.withId(id))
                .ifPresentOrElse(task, () -> message.refuse(noSuchUnit("#" + id)));
    }

    private static String noSuchUnit(String typed) {
        return "There is no '" + PlayerText.excerpt(typed)
                + "' in this zone. Check the spelling, or pick a unit on the map.";
    }

    private void dropLink(ZoneMessage.Order message, Entity entity) {
        players.all().stream()
                .filter(player -> player.playerEntity().equals(entity)
                        && !player.isAway()
                        && !(player.connection().gate() instanceof NoOpGateLink))
                .findFirst()
                .map(ZonePlayer::connection)
                .ifPresentOrElse(
                        connection -> {
                            message.grant("Dropped the link of " + DebugText.name(entity.unit()) + ".");
                            connection.dropConnection();
                        },
                        () -> message.refuse(DebugText.name(entity.unit())
                                + " has no link to drop. Pick a player who is connected."));
    }

    private void explainSight(ZoneMessage.Order message) {
        Wire.DebugOrder.Sight asked = message.order().getSight();
        Entity viewer = called(asked.getViewer());
        Entity seen = called(asked.getSeen());
        if (viewer == null || seen == null) {
            message.refuse(noSuchUnit(viewer == null ? asked.getViewer() : asked.getSeen()));
        } else {
            message.grant(VisibilityExplainer.explain(
                    viewer.unit(),
                    seen.unit(),
                    context.zoneMap().grid(),
                    viewer.cellHistory.partingFrom(seen.cellHistory)));
        }
    }

    private @Nullable Entity called(String typed) {
        return DebugText.find(context.aoi.units(), typed)
                .map(unit -> context.entities.withId(unit.id()))
                .orElse(null);
    }

    /** Call after the step, while the population still knows what the frame has brought. */
    public void noteFrame(PublishedMap map) {
        boolean counts = isWanted(Wire.DebugOrder.Watch::getCensus);
        if (counts || recorder.isOn()) {
            List<Wire.Block> blocks = context.aoi
                    .blocks(cell -> FrameBatchBuilder.isChecksumDue(cell.x(), cell.y(), context.frame()))
                    .map(WorldCodec::encode)
                    .toList();
            recorder.noteFrame(map, blocks);
            lastSecond.add(blocks);
        }
        while (lastSecond.size() > (counts ? FrameRate.PER_SECOND : 0)) {
            lastSecond.remove();
        }
        watches.values().forEach(DebugSubscription::noteCommands);
    }

    /** Call when the rules have had their turn. */
    public void noteTiming() {
        if (profiler.isOn()) {
            Timing timing = profiler.take(context.frame());
            recorder.note(timing);
            watches.values().forEach(watch -> watch.note(timing));
        }
    }

    /** Call last in each tick, whether or not it had a frame. */
    public void endTick(PublishedMap map) {
        if (!watches.isEmpty()) {
            watches.entrySet().removeIf(watch -> ends(watch.getKey(), watch.getValue()));
            if (++ticks % TICKS_BETWEEN_REPORTS == 0) {
                report();
            }
        }
        recorder.arrange(map, !players.all().isEmpty());
        profiler.turn(recorder.isOn() || isWanted(Wire.DebugOrder.Watch::getTimings));
    }

    private boolean ends(ConnectionRef connection, DebugSubscription watch) {
        ZonePlayer debugger = players.at(connection);
        boolean over = watch.lapses() || debugger == null || debugger.isAway();
        if (over && debugger != null) {
            debugger.view().borrow(null);
        }
        return over;
    }

    private boolean isWanted(Predicate<Wire.DebugOrder.Watch> part) {
        return !watches.isEmpty()
                && watches.values().stream().map(DebugSubscription::wanted).anyMatch(part);
    }

    private void report() {
        watches.forEach((connection, watch) -> {
            var report = Wire.ZoneReport.newBuilder().setFrame(context.frame()).setRecording(recorder.isOn());
            if (watch.wanted().getCensus()) {
                CellLoadCounter.addTo(
                        report, context.aoi.units(), lastSecond.stream().flatMap(List::stream));
            }
            watch.send(connection, report);
        });
    }
}
