package dev.ninegrid.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes blocks and snapshots in frame sync's packed form. The pieces of one frame can be concatenated. One thread
 * only.
 */
public final class FramePacker {
    private static final int BUFFER_BYTES = 256;

    private final ByteString.Output bytes = ByteString.newOutput(BUFFER_BYTES);
    private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
    private final CellGrid grid;

    private interface WriteAction {
        void run() throws IOException;
    }

    public FramePacker(CellGrid grid) {
        this.grid = grid;
    }

    /** Packs a frame, and returns the message that carries it. */
    public Wire.ServerMessage messageOf(Wire.Frame wire) {
        DecodedFrame frame = DecodedFrame.of(wire);
        ByteString packed = ByteString.copyFrom(Stream.concat(
                        frame.blocks().stream().map(this::pack),
                        frame.snapshots().stream().map(snapshot -> pack(snapshot.cell(), snapshot.units())))
                .toList());
        return messageOf(frame.header().toBuilder().clearNumber().build(), wire.getNumber(), packed);
    }

    private static Wire.ServerMessage messageOf(Wire.Frame header, long number, ByteString packed) {
        var message = Wire.ServerMessage.newBuilder();
        return (header.getSerializedSize() == 0
                        ? message.setPackedFrame(packed)
                        : message.setFrame(header.toBuilder()
                                .setNumber(header.hasEpoch() ? number : 0)
                                .setPacked(packed)))
                .build();
    }

    public ByteString pack(CellBlock block) {
        Cell cell = block.cell();
        return written(() -> {
            for (Command command : block.commands()) {
                write(command, cell);
            }
            for (int unit : block.leaves()) {
                begin(PackedFrameFormat.LEAVE, cell, unit);
            }
            for (CellBlock.Crossing crossing : block.crossings()) {
                begin(PackedFrameFormat.CROSSING + PackedFrameFormat.slotOf(crossing.to()), cell, crossing.unitId());
            }
            if (block.checksum().isPresent()) {
                writeChecksum(cell, block.checksum().getAsInt());
            }
            for (Unit unit : block.arrivals()) {
                writeArrival(unit);
            }
        });
    }

    public ByteString packChecksum(Cell cell, int checksum) {
        return written(() -> writeChecksum(cell, checksum));
    }

    public ByteString packArrival(Unit unit) {
        return written(() -> writeArrival(unit));
    }

    /** Packs a cell's snapshot. */
    public ByteString pack(Cell cell, List<Unit> units) {
        return written(() -> {
            begin(PackedFrameFormat.SNAPSHOT, cell, units.size());
            for (Unit unit : units) {
                write(unit);
            }
        });
    }

    private ByteString written(WriteAction action) {
        try {
            action.run();
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteString piece = bytes.toByteString();
        bytes.reset();
        return piece;
    }

    private void begin(int kind, Cell cell) throws IOException {
        out.writeRawByte(kind * PackedFrameFormat.SLOTS + PackedFrameFormat.slotOf(cell));
    }

    private void begin(int kind, Cell cell, int number) throws IOException {
        begin(kind, cell);
        out.writeUInt32NoTag(number);
    }

    private void write(Command command, Cell cell) throws IOException {
        if (command instanceof Command.Walk walk && walk.speed() == Motion.WALKING_SPEED && isShort(walk.waypoints())) {
            begin(PackedFrameFormat.WALK + walk.waypoints().size() - 1, cell, walk.unitId());
            write(walk.waypoints(), PackedFrameFormat.middleOf(cell, grid));
        } else if (command instanceof Command.Extend extend && isShort(extend.waypoints())) {
            begin(PackedFrameFormat.EXTEND + extend.waypoints().size() - 1, cell, extend.unitId());
            write(extend.waypoints(), PackedFrameFormat.middleOf(cell, grid));
        } else if (command instanceof Command.Stop) {
            begin(PackedFrameFormat.STOP, cell, command.unitId());
        } else {
            begin(PackedFrameFormat.COMMAND, cell);
            out.writeMessageNoTag(WorldCodec.encode(command));
        }
    }

    private static boolean isShort(List<Position> waypoints) {
        return !waypoints.isEmpty() && waypoints.size() <= PackedFrameFormat.MOST_WAYPOINTS;
    }

    private void writeChecksum(Cell cell, int checksum) throws IOException {
        begin(PackedFrameFormat.CHECKSUM, cell);
        out.writeFixed32NoTag(checksum);
    }

    private void writeArrival(Unit unit) throws IOException {
        begin(PackedFrameFormat.ARRIVAL, unit.cell());
        write(unit);
    }

    private void write(Unit unit) throws IOException {
        Motion motion = unit.motion();
        Position middle = PackedFrameFormat.middleOf(unit.cell(), grid);
        boolean posed = motion == null
                || !motion.position().equals(unit.position())
                || PackedFrameFormat.facingOf(motion) != unit.facing();
        boolean extras = unit.away()
                || unit.hidden()
                || !unit.isPlayer()
                || !unit.attributes().isEmpty()
                || unit.isPushed()
                || (motion != null && motion.speed() != Motion.WALKING_SPEED);
        out.writeUInt32NoTag(unit.id());
        out.writeStringNoTag(unit.name());
        out.writeUInt32NoTag(unit.look());
        out.writeUInt32NoTag((motion == null ? 0 : 4 * motion.waypoints().size())
                + (posed ? PackedFrameFormat.HAS_POSE : 0)
                + (extras ? PackedFrameFormat.HAS_EXTRAS : 0));
        if (extras) {
            out.writeMessageNoTag(WorldCodec.encode(unit).toBuilder()
                    .clearId()
                    .clearName()
                    .clearLook()
                    .clearX()
                    .clearY()
                    .clearFacing()
                    .clearPath()
                    .clearTravelled()
                    .build());
        }
        if (motion != null) {
            write(motion.from(), middle);
            write(motion.waypoints(), motion.from());
            out.writeUInt32NoTag(motion.travelled());
        }
        if (posed) {
            write(unit.position(), middle);
            out.writeUInt32NoTag(unit.facing());
        }
    }

    private void write(List<Position> points, Position start) throws IOException {
        Position previous = start;
        for (Position point : points) {
            write(point, previous);
            previous = point;
        }
    }

    private void write(Position point, Position previous) throws IOException {
        writeCoordinate(point.x() - previous.x());
        writeCoordinate(point.y() - previous.y());
    }

    private void writeCoordinate(int difference) throws IOException {
        int zigzag = CodedOutputStream.encodeZigZag32(difference);
        int rest = zigzag >>> PackedFrameFormat.SHORT_BITS;
        out.writeRawByte(zigzag);
        out.writeRawByte(((zigzag >>> Byte.SIZE) & 0x7F) | (rest == 0 ? 0 : 0x80));
        if (rest != 0) {
            out.writeUInt32NoTag(rest);
        }
    }
}
