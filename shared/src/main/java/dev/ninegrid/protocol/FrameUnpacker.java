package dev.ninegrid.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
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
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one connection's packed frames, which it must be given in order. Malformed input throws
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

    public DecodedFrame unpack(Wire.ServerMessage message) {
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
                header.toBuilder().clearPacked().setNumber(number).build());
    }

    /** Decodes the items of one frame, as seen from the given centre cell. */
    public static DecodedFrame unpack(ByteString packed, Cell centre, CellGrid grid, Wire.Frame header) {
        try {
            return new ItemReader(packed.newCodedInput(), grid).readFrame(centre, header);
        } catch (IOException malformed) {
            throw new IllegalArgumentException("a frame that cannot be unpacked", malformed);
        }
    }

    /** Collects the items of one cell. */
    private static final class BlockBuilder {
        private final Cell cell;
        private final List<Command> commands = new ArrayList<>();
        private final List<Integer> leaves = new ArrayList<>();
        private final List<CellBlock.Crossing> crossings = new ArrayList<>();
        private final List<Unit> arrivals = new ArrayList<>();
        private OptionalInt checksum = OptionalInt.empty();

        BlockBuilder(Cell cell) {
            this.cell = cell;
        }

        CellBlock build() {
            return new CellBlock(cell, commands, leaves, crossings, arrivals, checksum);
        }
    }

    private static final class ItemReader {
        private final CodedInputStream in;
        private final CellGrid grid;
        private final Map<Cell, BlockBuilder> blocks = new LinkedHashMap<>();
        private final List<DecodedFrame.CellSnapshot> snapshots = new ArrayList<>();

        ItemReader(CodedInputStream in, CellGrid grid) {
            this.in = in;
            this.grid = grid;
        }

        DecodedFrame readFrame(Cell centre, Wire.Frame header) throws IOException {
            while (!in.isAtEnd()) {
                readItem(centre);
            }
            return new DecodedFrame(
                    header, blocks.values().stream().map(BlockBuilder::build).toList(), snapshots);
        }

        private void readItem(Cell centre) throws IOException {
            int first = Byte.toUnsignedInt(in.readRawByte());
            int kind = first / PackedFrameFormat.SLOTS;
            Cell cell = PackedFrameFormat.cellIn(first % PackedFrameFormat.SLOTS, centre);
            if (kind == PackedFrameFormat.SNAPSHOT) {
                var units = new ArrayList<Unit>();
                for (int left = in.readUInt32(); left > 0; left--) {
                    units.add(readUnit(cell));
                }
                snapshots.add(new DecodedFrame.CellSnapshot(cell, units));
                return;
            }
            BlockBuilder block = blocks.computeIfAbsent(cell, BlockBuilder::new);
            if (kind < PackedFrameFormat.STOP) {
                int unitId = in.readUInt32();
                List<Position> waypoints =
                        readPoints(kind % PackedFrameFormat.MOST_WAYPOINTS + 1, PackedFrameFormat.middleOf(cell, grid));
                block.commands.add(
                        kind < PackedFrameFormat.EXTEND
                                ? new Command.Walk(unitId, waypoints, Motion.WALKING_SPEED)
                                : new Command.Extend(unitId, waypoints));
            } else if (kind >= PackedFrameFormat.CROSSING
                    && kind < PackedFrameFormat.CROSSING + PackedFrameFormat.SLOTS) {
                block.crossings.add(new CellBlock.Crossing(
                        in.readUInt32(), PackedFrameFormat.cellIn(kind - PackedFrameFormat.CROSSING, cell)));
            } else {
                switch (kind) {
                    case PackedFrameFormat.STOP -> block.commands.add(new Command.Stop(in.readUInt32()));
                    case PackedFrameFormat.COMMAND ->
                        block.commands.add(WorldCodec.decode(Wire.Command.parseFrom(in.readBytes())));
                    case PackedFrameFormat.LEAVE -> block.leaves.add(in.readUInt32());
                    case PackedFrameFormat.CHECKSUM -> block.checksum = OptionalInt.of(in.readFixed32());
                    case PackedFrameFormat.ARRIVAL -> block.arrivals.add(readUnit(cell));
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
