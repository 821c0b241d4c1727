package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Unit;
import java.util.List;

/**
 * A frame whose blocks and snapshots are in the world's own types, ready to be applied.
 *
 * @param header the frame's other fields
 */
public record DecodedFrame(Wire.Frame header, List<CellBlock> blocks, List<CellSnapshot> snapshots) {
    /** All the units of one cell. */
    public record CellSnapshot(Cell cell, List<Unit> units) {}

    /**
     * Decodes the plain protobuf form, which recordings use. Malformed input throws {@link IllegalArgumentException}.
     */
    public static DecodedFrame of(Wire.Frame wire) {
        return new DecodedFrame(
                wire.toBuilder().clearBlocks().clearSnapshots().build(),
                wire.getBlocksList().stream().map(WorldCodec::decode).toList(),
                wire.getSnapshotsList().stream()
                        .map(snapshot -> new CellSnapshot(
                                new Cell(snapshot.getCellX(), snapshot.getCellY()), WorldCodec.decode(snapshot)))
                        .toList());
    }

    /** The plain protobuf form. */
    public Wire.Frame toWire() {
        Wire.Frame.Builder wire = header.toBuilder();
        blocks.forEach(block -> wire.addBlocks(WorldCodec.encode(block)));
        snapshots.forEach(snapshot -> wire.addSnapshots(WorldCodec.encode(snapshot.cell(), snapshot.units())));
        return wire.build();
    }
}
