package dev.ninegrid.diagnostics;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.FramePacker;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * One item of a frame, such as a command or an arrival, described in words.
 *
 * @param unit 0 if it is about none
 * @param kind one of {@link #KINDS}
 */
public record FrameItemDescription(int unit, String kind, UserMessage text, int bytes) {
    public static final List<UserMessage> KINDS = List.of(
            UserMessage.of("walk"),
            UserMessage.of("extend"),
            UserMessage.of("stop"),
            UserMessage.of("push"),
            UserMessage.of("pace"),
            UserMessage.of("face"),
            UserMessage.of("place"),
            UserMessage.of("assign"),
            UserMessage.of("show"),
            UserMessage.of("away"),
            UserMessage.of("arrive"),
            UserMessage.of("leave"),
            UserMessage.of("cross"),
            UserMessage.of("snapshot"),
            UserMessage.of("checksum"),
            UserMessage.of("header"));

    /** The bytes of the message that carried a frame, without any map. */
    public static ByteString bytesOf(Played played) {
        return played.getState()
                ? played.getFrame()
                : packerFor(played)
                        .messageOf(ReplayedWorld.parse(played.getFrame()))
                        .toByteString();
    }

    private static FramePacker packerFor(Played played) {
        return new FramePacker(new CellGrid(played.getCellSize()));
    }

    /** Lists a frame's items. The sizes are those of frame sync's packed form. */
    public static List<FrameItemDescription> allOf(Played played) {
        Wire.Frame frame = ReplayedWorld.parse(played.getFrame());
        var lines = new ArrayList<FrameItemDescription>();
        Wire.Frame header =
                frame.toBuilder().clearNumber().clearBlocks().clearSnapshots().build();
        if (header.getSerializedSize() > 0) {
            lines.add(new FrameItemDescription(
                    header.getOwn().getUnit().getId(),
                    "header",
                    UserMessage.of("header: %s", describe(header)),
                    header.getSerializedSize()));
        }
        FramePacker packer = packerFor(played);
        FrameStepper.blocksOf(frame).forEach(block -> add(block, played.getState(), packer, lines));
        for (Wire.Snapshot snapshot : frame.getSnapshotsList()) {
            var cell = new Cell(snapshot.getCellX(), snapshot.getCellY());
            lines.add(new FrameItemDescription(
                    0,
                    "snapshot",
                    snapshot.getUnitsCount() == 1
                            ? UserMessage.of("snapshot of cell %s: 1 unit", cell)
                            : UserMessage.of("snapshot of cell %s: %,d units", cell, snapshot.getUnitsCount()),
                    packer.pack(cell, WorldCodec.decode(snapshot)).size()));
        }
        return lines;
    }

    /** Newest first, each with its frame. */
    public static List<UserMessage> lastCommands(List<Entry> entries, int unitId, int count) {
        return Journal.backward(Journal.inLastZone(entries))
                .filter(Entry::hasPlayed)
                .map(Entry::getPlayed)
                .flatMap(played -> FrameStepper.blocksOf(ReplayedWorld.parse(played.getFrame())).stream()
                        .flatMap(block -> block.commands().stream())
                        .filter(command -> command.unitId() == unitId)
                        .map(command -> UserMessage.of("frame %s: %s", played.getNumber(), DebugText.of(command))))
                .limit(count)
                .toList();
    }

    private static void add(CellBlock block, boolean state, FramePacker packer, List<FrameItemDescription> lines) {
        Cell cell = block.cell();
        for (Command command : block.commands()) {
            lines.add(new FrameItemDescription(
                    command.unitId(),
                    DebugText.kindOf(command),
                    DebugText.of(command),
                    packer.pack(new CellBlock(cell, List.of(command), List.of(), List.of(), OptionalInt.empty()))
                            .size()));
        }
        for (int id : block.leaves()) {
            lines.add(new FrameItemDescription(
                    id,
                    "leave",
                    state ? UserMessage.of("leaves the view") : UserMessage.of("leaves cell %s", cell),
                    sizeOfItemFor(id)));
        }
        for (CellBlock.Crossing crossing : block.crossings()) {
            lines.add(new FrameItemDescription(
                    crossing.unitId(),
                    "cross",
                    UserMessage.of("crosses from cell %s to %s", cell, crossing.to()),
                    sizeOfItemFor(crossing.unitId())));
        }
        for (Unit unit : block.arrivals()) {
            lines.add(new FrameItemDescription(
                    unit.id(),
                    "arrive",
                    state
                            ? UserMessage.of("is shown at %s", DebugText.place(unit.position()))
                            : UserMessage.of("arrives in cell %s at %s", cell, DebugText.place(unit.position())),
                    packer.packArrival(unit).size()));
        }
        block.checksum()
                .ifPresent(sum -> lines.add(new FrameItemDescription(
                        0, "checksum", UserMessage.of("checksum of cell %s: %08x", cell, sum), 1 + Integer.BYTES)));
    }

    private static int sizeOfItemFor(int unitId) {
        return 1 + CodedOutputStream.computeUInt32SizeNoTag(unitId);
    }

    private static UserMessage describe(Wire.Frame header) {
        return UserMessage.join(
                ", ",
                header.getAllFields().keySet().stream()
                        .map(field -> switch (field.getNumber()) {
                            case Wire.Frame.CENTRE_FIELD_NUMBER ->
                                UserMessage.of("view centred on %s", WorldCodec.decodeCell(header.getCentre()));
                            case Wire.Frame.INPUT_FIELD_NUMBER ->
                                header.getInput().getRefused()
                                        ? UserMessage.of(
                                                "input %d refused",
                                                header.getInput().getSequence())
                                        : UserMessage.of(
                                                "input %d done",
                                                header.getInput().getSequence());
                            case Wire.Frame.EPOCH_FIELD_NUMBER ->
                                UserMessage.of("epoch %s", header.getEpoch().getNumber());
                            case Wire.Frame.STAMINA_FIELD_NUMBER -> UserMessage.of("stamina %s", header.getStamina());
                            case Wire.Frame.OWN_FIELD_NUMBER -> UserMessage.of("own unit");
                            default -> UserMessage.plain(field.getName());
                        })
                        .toList());
    }
}
