package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one debugger has asked to be told of the zone, and what has been gathered for their next report. */
final class Watch {
    private static final int LEASE_TICKS = 5 * Frames.PER_SECOND;
    private static final int COMMANDS_KEPT = 12;
    private static final int MAX_WATCHERS_NAMED = 100;

    private final Scene scene;
    private final Residents residents;
    private final List<Timing> timings = new ArrayList<>();
    private final Deque<String> commands = new ArrayDeque<>();
    private Wire.DebugOrder.Watch wanted = Wire.DebugOrder.Watch.getDefaultInstance();
    private int ticksLeft;

    Watch(Scene scene, Residents residents) {
        this.scene = scene;
        this.residents = residents;
    }

    void renew(Wire.DebugOrder.Watch next) {
        if (next.getInspect() != wanted.getInspect()) {
            commands.clear();
        }
        wanted = next;
        ticksLeft = next.equals(Wire.DebugOrder.Watch.getDefaultInstance()) ? 0 : LEASE_TICKS;
    }

    Wire.DebugOrder.Watch wanted() {
        return wanted;
    }

    /** Call once in each tick. */
    boolean lapses() {
        return ticksLeft-- <= 0;
    }

    /** Call after the step. */
    void noteCommands() {
        if (wanted.getInspect() != 0) {
            scene.population
                    .commandsFor(wanted.getInspect())
                    .forEach(command -> commands.add("frame " + scene.frame() + ": " + Words.of(command)));
            while (commands.size() > COMMANDS_KEPT) {
                commands.remove();
            }
        }
    }

    void note(Timing timing) {
        if (wanted.getTimings()) {
            timings.add(timing);
        }
    }

    /** @param report holds what is the same for every debugger */
    void send(Seat seat, Wire.ZoneReport.Builder report) {
        report.addAllTimings(timings);
        timings.clear();
        var seats = new ArrayList<Seat>();
        if (wanted.getTimings() || wanted.getCensus()) {
            for (Resident resident : residents.all()) {
                report.addClientsBuilder()
                        .setUnit(resident.avatar().id())
                        .setName(resident.identity().name());
                seats.add(resident.seat());
            }
        }
        Optional.ofNullable(scene.cast.withId(wanted.getInspect()))
                .map(this::inspect)
                .ifPresent(report::setInspection);
        seat.report(report.build(), seats);
    }

    private Wire.ZoneReport.Inspection.Builder inspect(Actor actor) {
        Unit unit = actor.unit();
        var inspection = Wire.ZoneReport.Inspection.newBuilder()
                .setUnit(WorldCodec.encode(unit.cell(), List.of(unit)))
                .putAllOwnerOnly(attributesOf(actor, Attribute.Visibility.OWNER))
                .putAllServerOnly(attributesOf(actor, Attribute.Visibility.SERVER))
                .addAllRoute(actor.walker().drive().route().stream()
                        .map(WorldCodec::encode)
                        .toList())
                .setFrozen(actor.isFrozen())
                .addAllCommands(commands);
        inspection.getTimersBuilder().putAllByName(actor.timersLeft());
        if (actor instanceof Avatar || !actor.items.isEmpty()) {
            actor.items.forEach(inspection.getItemsBuilder()::putByName);
        }
        return inspection.addAllWatchers(residents.all().stream()
                .filter(resident ->
                        !resident.isAway() && resident.avatar().unit().cell().sees(unit.cell()))
                .limit(MAX_WATCHERS_NAMED)
                .map(resident -> resident.identity().name())
                .toList());
    }

    private Map<String, Wire.Value> attributesOf(Actor actor, Attribute.Visibility visibility) {
        return AttributeCodec.encode(actor.valuesOf(attribute -> attribute.visibility() == visibility));
    }
}
