package dev.ninegrid.server.zone.debug;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one workbench has asked to be told about the zone, and the data gathered for its next report. It expires unless
 * the workbench renews it.
 */
final class DebugSubscription {
    private static final int LEASE_TICKS = 5 * FrameRate.PER_SECOND;
    private static final int COMMANDS_KEPT = 12;
    private static final int HANDLERS_RANKED = 50;
    private static final int MAX_WATCHERS_NAMED = 100;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final List<Timing> timings = new ArrayList<>();
    private final Deque<UserMessage> commands = new ArrayDeque<>();
    private Wire.DebugOrder.Watch wanted = Wire.DebugOrder.Watch.getDefaultInstance();
    private int ticksLeft;

    DebugSubscription(ZoneContext context, ZonePlayers players) {
        this.context = context;
        this.players = players;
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

    /** Counts the lease down. Call once in each tick. */
    boolean hasExpired() {
        return ticksLeft-- <= 0;
    }

    /** Call after the step. */
    void noteCommands() {
        if (wanted.getInspect() != 0) {
            context.aoi()
                    .commandsFor(wanted.getInspect())
                    .forEach(command ->
                            commands.add(UserMessage.of("frame %s: %s", context.frame(), DebugText.of(command))));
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

    /** @param report holds the parts that are the same for every subscriber */
    void send(ConnectionRef connection, Wire.ZoneReport.Builder report) {
        report.addAllTimings(timings);
        timings.clear();
        var connections = new ArrayList<ConnectionRef>();
        if (wanted.getTimings() || wanted.getCensus()) {
            for (ZonePlayer player : players.all()) {
                report.addClientsBuilder()
                        .setUnit(player.entity().id())
                        .setName(player.identity().name());
                connections.add(player.connection());
            }
        }
        Optional.ofNullable(context.entities().withId(wanted.getInspect()))
                .map(this::inspect)
                .ifPresent(report::setInspection);
        if (wanted.hasHistory()) {
            report.setHistory(new HistoryReporter(context).report(wanted.getHistory()));
        }
        if (wanted.getTimings()) {
            report.addAllHandlers(rankHandlers());
        }
        connection.report(report.build(), connections);
    }

    /** The game's handlers that have taken the most time. */
    private List<Wire.ZoneReport.HandlerTime> rankHandlers() {
        return context.dispatcher().times().ranking().stream()
                .limit(HANDLERS_RANKED)
                .map(entry -> Wire.ZoneReport.HandlerTime.newBuilder()
                        .setDescription(entry.handler().description())
                        .setSite(entry.handler().site())
                        .setCalls(entry.calls())
                        .setTotalMicros(entry.totalNanos() / 1_000)
                        .setWorstMicros(entry.worstNanos() / 1_000)
                        .build())
                .toList();
    }

    private Wire.ZoneReport.Inspection.Builder inspect(Entity entity) {
        Unit unit = entity.unit();
        var inspection = Wire.ZoneReport.Inspection.newBuilder()
                .setUnit(WorldCodec.encode(unit.cell(), List.of(unit)))
                .putAllOwnerOnly(attributesOf(entity, Attribute.Visibility.OWNER))
                .putAllServerOnly(attributesOf(entity, Attribute.Visibility.SERVER))
                .addAllRoute(entity.movement().movementState().route().stream()
                        .map(WorldCodec::encode)
                        .toList())
                .setFrozen(entity.isFrozen())
                .addAllCommands(commands.stream().map(UserMessage::english).toList())
                .addAllKeyedCommands(
                        commands.stream().map(UserMessageCodec::encode).toList());
        inspection.getTimersBuilder().putAllByName(entity.timersLeft());
        if (entity.isPlayer() || entity.hasItems()) {
            entity.heldItems().forEach(inspection.getItemsBuilder()::putByName);
        }
        return inspection.addAllWatchers(players.all().stream()
                .filter(player -> !player.isAway() && player.entity().hasInView(entity))
                .limit(MAX_WATCHERS_NAMED)
                .map(player -> player.identity().name())
                .toList());
    }

    private Map<String, Wire.Value> attributesOf(Entity entity, Attribute.Visibility visibility) {
        return AttributeCodec.encode(entity.valuesOf(attribute -> attribute.visibility() == visibility));
    }
}
