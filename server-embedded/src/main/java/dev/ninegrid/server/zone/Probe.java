package dev.ninegrid.server.zone;

import dev.ninegrid.journal.Census;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.DeafGate;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.why.Sight;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Frames;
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
final class Probe {
    private static final int TICKS_BETWEEN_REPORTS = 5;

    final Stopwatch stopwatch;
    final Tempo tempo;
    final Recorder recorder;

    private final Scene scene;
    private final Residents residents;
    private final Map<Seat, Watch> watches = new LinkedHashMap<>();
    private final Deque<List<Wire.Block>> lastSecond = new ArrayDeque<>();
    private long ticks;

    Probe(Scene scene, Residents residents, Zone.Parts parts) {
        this.scene = scene;
        this.residents = residents;
        stopwatch = new Stopwatch(parts.clock());
        tempo = new Tempo(residents);
        recorder = new Recorder(scene, parts.recordings(), parts.clock());
    }

    void obey(ZoneMessage.Order message, Resident sender, PublishedMap map) {
        Wire.DebugOrder order = message.order();
        switch (order.getKindCase()) {
            case WATCH -> watch(message, sender);
            case SLOWNESS -> slow(message, sender);
            case STEP -> {
                tempo.step(sender);
                message.grant("");
            }
            case TELEPORT ->
                withUnit(message, order.getTeleport().getUnit(), actor -> {
                    actor.teleport(Actor.pointOf(
                            WorldCodec.decodePosition(order.getTeleport().getTo())));
                    recorder.noteTeleport(actor);
                    residents.all().stream()
                            .filter(told -> told.equals(sender) || told.avatar().equals(actor))
                            .map(Resident::seat)
                            .forEach(seat -> seat.tell(Wire.ServerMessage.newBuilder()
                                    .setTeleported(actor.id())
                                    .build()));
                    message.grant("Teleported " + Words.name(actor.unit()) + " to "
                            + Words.place(actor.unit().position()) + ".");
                });
            case DROP_LINK -> withUnit(message, order.getDropLink(), actor -> dropLink(message, actor));
            case SIGHT -> explainSight(message);
            case RECORD -> recorder.obey(message, map);
            case BOTS, KIND_NOT_SET -> message.refuse("The server knows no such order. Update it.");
        }
    }

    private void watch(ZoneMessage.Order message, Resident sender) {
        Wire.DebugOrder.Watch wanted = message.order().getWatch();
        Actor lender = scene.cast.withId(wanted.getViewAs());
        watches.computeIfAbsent(sender.seat(), seat -> new Watch(scene, residents))
                .renew(wanted);
        sender.viewer().borrow(sender.avatar().equals(lender) ? null : lender);
        if (lender == null && wanted.getViewAs() != 0) {
            message.refuse(noSuchUnit("#" + wanted.getViewAs()));
        } else {
            message.grant("");
        }
    }

    private void slow(ZoneMessage.Order message, Resident sender) {
        int slowness = message.order().getSlowness();
        if (slowness < 0 || slowness > Protocol.MAX_SLOWNESS) {
            message.refuse("A zone can be up to " + Protocol.MAX_SLOWNESS + " times as slow. Give less, or pause it.");
        } else {
            tempo.set(slowness, sender);
            message.grant("");
        }
    }

    private void withUnit(ZoneMessage.Order message, int id, Consumer<Actor> task) {
        Optional.ofNullable(scene.cast.withId(id)).ifPresentOrElse(task, () -> message.refuse(noSuchUnit("#" + id)));
    }

    private static String noSuchUnit(String typed) {
        return "There is no '" + PlayerText.excerpt(typed)
                + "' in this zone. Check the spelling, or pick a unit on the map.";
    }

    private void dropLink(ZoneMessage.Order message, Actor actor) {
        residents.all().stream()
                .filter(resident -> resident.avatar().equals(actor)
                        && !resident.isAway()
                        && !(resident.seat().gate() instanceof DeafGate))
                .findFirst()
                .map(Resident::seat)
                .ifPresentOrElse(
                        seat -> {
                            message.grant("Dropped the link of " + Words.name(actor.unit()) + ".");
                            seat.cut();
                        },
                        () -> message.refuse(
                                Words.name(actor.unit()) + " has no link to drop. Pick a player who is connected."));
    }

    private void explainSight(ZoneMessage.Order message) {
        Wire.DebugOrder.Sight asked = message.order().getSight();
        Actor viewer = called(asked.getViewer());
        Actor seen = called(asked.getSeen());
        if (viewer == null || seen == null) {
            message.refuse(noSuchUnit(viewer == null ? asked.getViewer() : asked.getSeen()));
        } else {
            message.grant(Sight.explain(
                    viewer.unit(), seen.unit(), scene.terrain().grid(), viewer.crossings.partingFrom(seen.crossings)));
        }
    }

    private @Nullable Actor called(String typed) {
        return Words.find(scene.population.units(), typed)
                .map(unit -> scene.cast.withId(unit.id()))
                .orElse(null);
    }

    /** Call after the step, while the population still knows what the frame has brought. */
    void noteFrame(PublishedMap map) {
        boolean counts = isWanted(Wire.DebugOrder.Watch::getCensus);
        if (counts || recorder.isOn()) {
            List<Wire.Block> blocks = scene.population
                    .blocks(cell -> Replication.isChecksumDue(cell.x(), cell.y(), scene.frame()))
                    .map(WorldCodec::encode)
                    .toList();
            recorder.noteFrame(map, blocks);
            lastSecond.add(blocks);
        }
        while (lastSecond.size() > (counts ? Frames.PER_SECOND : 0)) {
            lastSecond.remove();
        }
        watches.values().forEach(Watch::noteCommands);
    }

    /** Call when the rules have had their turn. */
    void noteTiming() {
        if (stopwatch.isOn()) {
            Timing timing = stopwatch.take(scene.frame());
            recorder.note(timing);
            watches.values().forEach(watch -> watch.note(timing));
        }
    }

    /** Call last in each tick, whether or not it had a frame. */
    void endTick(PublishedMap map) {
        if (!watches.isEmpty()) {
            watches.entrySet().removeIf(watch -> ends(watch.getKey(), watch.getValue()));
            if (++ticks % TICKS_BETWEEN_REPORTS == 0) {
                report();
            }
        }
        recorder.arrange(map, !residents.all().isEmpty());
        stopwatch.turn(recorder.isOn() || isWanted(Wire.DebugOrder.Watch::getTimings));
    }

    private boolean ends(Seat seat, Watch watch) {
        Resident debugger = residents.at(seat);
        boolean over = watch.lapses() || debugger == null || debugger.isAway();
        if (over && debugger != null) {
            debugger.viewer().borrow(null);
        }
        return over;
    }

    private boolean isWanted(Predicate<Wire.DebugOrder.Watch> part) {
        return !watches.isEmpty()
                && watches.values().stream().map(Watch::wanted).anyMatch(part);
    }

    private void report() {
        watches.forEach((seat, watch) -> {
            var report = Wire.ZoneReport.newBuilder().setFrame(scene.frame()).setRecording(recorder.isOn());
            if (watch.wanted().getCensus()) {
                Census.addTo(
                        report, scene.population.units(), lastSecond.stream().flatMap(List::stream));
            }
            watch.send(seat, report);
        });
    }
}
