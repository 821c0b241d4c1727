package dev.ninegrid.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns one connection's packed frames, in their order, into plain ones. Nonsense throws
 * {@link IllegalArgumentException}.
 */
public final class FrameUnpacker {
    private long number;
    private @Nullable Cell centre;
    private @Nullable CellGrid grid;

    /** Call for state sync's frames too, since the server names a map only once. */
    public void note(Wire.Frame frame) {
        grid = frame.hasMap() ? new CellGrid(frame.getMap().getCellSize()) : grid;
    }

    public Wire.Frame unpack(Wire.ServerMessage message) {
        Wire.Frame header = message.getFrame();
        note(header);
        number = header.hasEpoch() ? header.getNumber() : number + 1;
        centre = header.hasCentre() ? WorldCodec.decodeCell(header.getCentre()) : centre;
        if (centre == null || grid == null) {
            throw new IllegalArgumentException("a frame before the first epoch");
        }
        return unpack(
                message.hasFrame() ? header.getPacked() : message.getPackedFrame(),
                centre,
                grid,
                header.toBuilder().clearPacked().setNumber(number));
    }

    /** Adds the blocks and snapshots to the frame. */
    public static Wire.Frame unpack(ByteString packed, Cell centre, CellGrid grid, Wire.Frame.Builder frame) {
        try {
            var reader = new ItemReader(packed.newCodedInput(), grid, frame);
            while (!reader.in.isAtEnd()) {
                reader.readItem(centre);
            }
            reader.blocks.values().forEach(frame::addBlocks);
            return frame.build();
        } catch (IOException malformed) {
            throw new IllegalArgumentException("a frame that cannot be unpacked", malformed);
        }
    }

    private static final class ItemReader {
        final CodedInputStream in;
        final Map<Cell, Wire.Block.Builder> blocks = new LinkedHashMap<>();
        private final CellGrid grid;
        private final Wire.Frame.Builder frame;

        ItemReader(CodedInputStream in, CellGrid grid, Wire.Frame.Builder frame) {
            this.in = in;
            this.grid = grid;
            this.frame = frame;
        }

        void readItem(Cell centre) throws IOException {
            int first = Byte.toUnsignedInt(in.readRawByte());
            int kind = first / PackedFrameFormat.SLOTS;
            Cell cell = PackedFrameFormat.cellIn(first % PackedFrameFormat.SLOTS, centre);
            if (kind == PackedFrameFormat.SNAPSHOT) {
                var units = new ArrayList<Unit>();
                for (int left = in.readUInt32(); left > 0; left--) {
                    units.add(readUnit(cell));
                }
                frame.addSnapshots(WorldCodec.encode(cell, units));
                return;
            }
            Wire.Block.Builder block = blocks.computeIfAbsent(
                    cell, fresh -> Wire.Block.newBuilder().setCellX(cell.x()).setCellY(cell.y()));
            if (kind < PackedFrameFormat.STOP) {
                block.addCommands(Wire.Command.newBuilder()
                        .setKind(kind < PackedFrameFormat.EXTEND ? Wire.Command.Kind.WALK : Wire.Command.Kind.EXTEND)
                        .setUnit(in.readUInt32())
                        .addAllWaypoints(WorldCodec.pack(readPoints(
                                kind % PackedFrameFormat.MOST_WAYPOINTS + 1, PackedFrameFormat.middleOf(cell, grid)))));
            } else if (kind >= PackedFrameFormat.CROSSING
                    && kind < PackedFrameFormat.CROSSING + PackedFrameFormat.SLOTS) {
                block.addCrossingsBuilder()
                        .setUnit(in.readUInt32())
                        .setTo(WorldCodec.encode(PackedFrameFormat.cellIn(kind - PackedFrameFormat.CROSSING, cell)));
            } else {
                switch (kind) {
                    case PackedFrameFormat.STOP ->
                        block.addCommands(WorldCodec.encode(new Command.Stop(in.readUInt32())));
                    case PackedFrameFormat.COMMAND -> block.addCommands(Wire.Command.parseFrom(in.readBytes()));
                    case PackedFrameFormat.LEAVE -> block.addLeaves(in.readUInt32());
                    case PackedFrameFormat.CHECKSUM -> block.setChecksum(in.readFixed32());
                    case PackedFrameFormat.ARRIVAL -> block.addArrivals(WorldCodec.encode(readUnit(cell)));
                    default -> throw new IllegalArgumentException("a frame with an item of kind " + kind);
                }
            }
        }

        private Unit readUnit(Cell cell) throws IOException {
            Position middle = PackedFrameFormat.middleOf(cell, grid);
            int id = in.readUInt32();
            String name = in.readStringRequireUtf8();
            int look = in.readUInt32();
            int shape = in.readUInt32();
            Wire.Unit extras = (shape & PackedFrameFormat.HAS_EXTRAS) == 0
                    ? Wire.Unit.getDefaultInstance()
                    : Wire.Unit.parseFrom(in.readBytes());
            Unit unit = WorldCodec.decode(
                    extras.toBuilder().setId(id).setName(name).setLook(look).build(), cell);
            if (shape / 4 > 0) {
                Position from = readPoint(middle);
                var motion = new Motion(
                        from,
                        readPoints(shape / 4, from),
                        WorldCodec.decodeSpeed(extras.getSpeed()),
                        in.readUInt32(),
                        extras.getPushed());
                unit = unit.moved(motion.position(), PackedFrameFormat.facingOf(motion), motion);
            }
            return (shape & PackedFrameFormat.HAS_POSE) == 0
                    ? unit
                    : unit.moved(readPoint(middle), in.readUInt32(), unit.motion());
        }

        private List<Position> readPoints(int count, Position start) throws IOException {
            var points = new ArrayList<Position>();
            while (points.size() < count) {
                points.add(readPoint(points.isEmpty() ? start : points.get(points.size() - 1)));
            }
            return points;
        }

        private Position readPoint(Position previous) throws IOException {
            return new Position(previous.x() + readCoordinate(), previous.y() + readCoordinate());
        }

        private int readCoordinate() throws IOException {
            int low = Byte.toUnsignedInt(in.readRawByte());
            byte high = in.readRawByte();
            return CodedInputStream.decodeZigZag32(low
                    | ((high & 0x7F) << Byte.SIZE)
                    | (high < 0 ? in.readUInt32() << PackedFrameFormat.SHORT_BITS : 0));
        }
    }
}
