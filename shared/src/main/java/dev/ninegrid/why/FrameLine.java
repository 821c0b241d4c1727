package dev.ninegrid.why;

import com.google.protobuf.CodedOutputStream;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.Reel;
import dev.ninegrid.protocol.FrameSteps;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Block;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One thing that a frame tells, in words.
 *
 * @param unit 0 if it is about none
 * @param kind one of {@link #KINDS}
 */
public record FrameLine(int unit, String kind, String text, int bytes) {
    public static final List<String> KINDS = List.of(
            "walk",
            "extend",
            "stop",
            "push",
            "pace",
            "face",
            "place",
            "assign",
            "show",
            "away",
            "arrive",
            "leave",
            "snapshot",
            "checksum",
            "header");

    /** Bytes are those of the thing itself, without the tags and lengths round it. */
    public static List<FrameLine> allOf(Played played) {
        Wire.Frame frame = Reel.parse(played.getFrame());
        var lines = new ArrayList<FrameLine>();
        Wire.Frame header =
                frame.toBuilder().clearNumber().clearBlocks().clearSnapshots().build();
        if (header.getSerializedSize() > 0) {
            lines.add(new FrameLine(
                    header.getOwn().getUnit().getId(),
                    "header",
                    "header: " + describe(header),
                    header.getSerializedSize()));
        }
        frame.getBlocksList().forEach(block -> add(block, played.getState(), lines));
        for (Wire.Snapshot snapshot : frame.getSnapshotsList()) {
            lines.add(new FrameLine(
                    0,
                    "snapshot",
                    "snapshot of cell " + new Cell(snapshot.getCellX(), snapshot.getCellY()) + ": "
                            + Words.count(snapshot.getUnitsCount(), "unit"),
                    snapshot.getSerializedSize()));
        }
        return lines;
    }

    /** Newest first, each with its frame. */
    public static List<String> lastCommands(List<Entry> entries, int unitId, int count) {
        return Journal.backward(Journal.inLastZone(entries))
                .filter(Entry::hasPlayed)
                .map(Entry::getPlayed)
                .flatMap(played -> FrameSteps.blocksOf(Reel.parse(played.getFrame())).stream()
                        .flatMap(block -> block.commands().stream())
                        .filter(command -> command.unitId() == unitId)
                        .map(command -> "frame " + played.getNumber() + ": " + Words.of(command)))
                .limit(count)
                .toList();
    }

    private static void add(Wire.Block wire, boolean state, List<FrameLine> lines) {
        Block block = WorldCodec.decode(wire);
        for (int index = 0; index < block.commands().size(); index++) {
            Command command = block.commands().get(index);
            lines.add(new FrameLine(
                    command.unitId(),
                    Words.kindOf(command),
                    Words.of(command),
                    wire.getCommands(index).getSerializedSize()));
        }
        block.leaves()
                .forEach(id -> lines.add(new FrameLine(
                        id,
                        "leave",
                        state ? "leaves the view" : "leaves cell " + block.cell(),
                        CodedOutputStream.computeUInt32SizeNoTag(id))));
        for (int index = 0; index < block.arrivals().size(); index++) {
            Unit unit = block.arrivals().get(index);
            lines.add(new FrameLine(
                    unit.id(),
                    "arrive",
                    (state ? "is shown" : "arrives in cell " + block.cell()) + " at " + Words.place(unit.position()),
                    wire.getArrivals(index).getSerializedSize()));
        }
        block.checksum()
                .ifPresent(sum -> lines.add(new FrameLine(
                        0, "checksum", "checksum of cell %s: %08x".formatted(block.cell(), sum), Integer.BYTES)));
    }

    private static String describe(Wire.Frame header) {
        return header.getAllFields().keySet().stream()
                .map(field -> switch (field.getNumber()) {
                    case Wire.Frame.CENTRE_FIELD_NUMBER ->
                        "view centred on " + WorldCodec.decodeCell(header.getCentre());
                    case Wire.Frame.INPUT_FIELD_NUMBER ->
                        "input " + header.getInput().getSequence()
                                + (header.getInput().getRefused() ? " refused" : " done");
                    case Wire.Frame.EPOCH_FIELD_NUMBER ->
                        "epoch " + header.getEpoch().getNumber();
                    case Wire.Frame.STAMINA_FIELD_NUMBER -> "stamina " + header.getStamina();
                    case Wire.Frame.OWN_FIELD_NUMBER -> "own unit";
                    default -> field.getName();
                })
                .collect(Collectors.joining(", "));
    }
}
