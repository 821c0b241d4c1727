package dev.ninegrid.client.replay;

import dev.ninegrid.client.Correction;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.DesyncReport;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts between a client's state and journal entries. */
public final class JournalCodec {
    private JournalCodec() {}

    static Tape.Correction encode(Correction correction) {
        return Tape.Correction.newBuilder()
                .setFrame(correction.frame())
                .setSize(correction.size())
                .setCause(Tape.Correction.Cause.valueOf(correction.cause().name()))
                .build();
    }

    static Correction decode(Tape.Correction correction) {
        return new Correction(
                correction.getFrame(),
                correction.getSize(),
                constant(Correction.Cause.RESYNC, correction.getCause().name()));
    }

    static Tape.Played.Delivery encode(FrameQueueStatus.Delivery delivery) {
        return Tape.Played.Delivery.valueOf(delivery.name());
    }

    static FrameQueueStatus.Delivery decode(Tape.Played.Delivery delivery) {
        return constant(FrameQueueStatus.Delivery.TCP, delivery.name());
    }

    static Tape.Desync encode(DesyncReport report) {
        return Tape.Desync.newBuilder()
                .setFrame(report.frame())
                .setCell(WorldCodec.encode(report.cell()))
                .setComparedAt(report.comparedAt())
                .addAllDifferences(report.differences().stream()
                        .map(DesyncReport.Difference::toString)
                        .toList())
                .addAllKeyedDifferences(report.differences().stream()
                        .map(difference -> UserMessageCodec.encode(difference.message()))
                        .toList())
                .build();
    }

    static Tape.Link sample(ClientJournal.ConnectionState gate) {
        NetworkStatus network = gate.network();
        ClientStats stats = gate.stats();
        FrameQueueStatus queue = gate.frameQueue();
        var link = Tape.Link.newBuilder()
                .setRoundTrip(Journal.shortMicros(network.roundTrip().toNanos()))
                .setUdp(network.udp().name())
                .setChecksums(stats.checksumsVerified())
                .setDesyncs(stats.desyncs())
                .setChecks(gate.corrections().checks())
                .setJitter(Journal.shortMicros(queue.jitter().toNanos()))
                .setTargetDepth(queue.targetDepth());
        network.loss().ifPresent(loss -> link.setLoss((float) loss));
        network.bytesIn().forEach((kind, bytes) -> link.putBytesIn(kind.name(), bytes));
        network.bytesOut().forEach((kind, bytes) -> link.putBytesOut(kind.name(), bytes));
        return link.build();
    }

    public static NetworkStatus network(Tape.Link link) {
        return new NetworkStatus(
                duration(link.getRoundTrip()),
                link.hasLoss() ? OptionalDouble.of(link.getLoss()) : OptionalDouble.empty(),
                constant(NetworkStatus.Udp.UNUSED, link.getUdp()),
                byKind(link.getBytesInMap()),
                byKind(link.getBytesOutMap()));
    }

    static Duration duration(long micros) {
        return Duration.ofNanos(TimeUnit.MICROSECONDS.toNanos(micros));
    }

    private static Map<MessageKind, Long> byKind(Map<String, Long> bytes) {
        return bytes.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> constant(MessageKind.OTHER, entry.getKey()), Map.Entry::getValue, Long::sum));
    }

    /** Looks up an enum constant with a fallback, because a recording from a newer version may have unknown ones. */
    private static <E extends Enum<E>> E constant(E otherwise, String name) {
        return Stream.of(otherwise.getDeclaringClass().getEnumConstants())
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElse(otherwise);
    }

    /** Adds blocks to a state sync frame that turn the units of one view into those of the next. */
    static Wire.Frame difference(View before, View after, Wire.Frame events) {
        Wire.Frame.Builder frame = events.toBuilder();
        List<Integer> gone = before.units().stream()
                .map(Unit::id)
                .filter(id -> after.unit(id).isEmpty())
                .toList();
        if (!gone.isEmpty()) {
            frame.addBlocksBuilder().addAllLeaves(gone);
        }
        FrameStepper.byCell(after.units().stream()
                        .filter(unit -> !before.unit(unit.id()).equals(Optional.of(unit)))
                        .toList())
                .forEach((cell, units) -> frame.addBlocks(
                        WorldCodec.encode(new CellBlock(cell, List.of(), List.of(), units, OptionalInt.empty()))));
        return frame.build();
    }
}
