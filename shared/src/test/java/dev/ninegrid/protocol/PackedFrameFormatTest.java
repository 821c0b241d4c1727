package dev.ninegrid.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackedFrameFormatTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final CellGrid grid = new CellGrid(32_000);

    private Position somewhere() {
        int reach = random.nextBoolean() ? 40_000 : 100_000_000;
        return new Position(random.nextInt(-reach, reach), random.nextInt(-reach, reach));
    }

    private List<Position> path() {
        return Stream.generate(this::somewhere).limit(random.nextInt(1, 7)).toList();
    }

    private int speed() {
        return random.nextBoolean() ? Motion.WALKING_SPEED : random.nextInt(1, 1_200);
    }

    private Command command() {
        int id = random.nextInt(1, 1_000_000);
        return switch (random.nextInt(5)) {
            case 0 -> new Command.Walk(id, path(), speed());
            case 1 -> new Command.Extend(id, path());
            case 2 -> new Command.Stop(id);
            case 3 -> new Command.Push(id, path(), speed());
            default -> new Command.Assign(id, "hp", random.nextInt());
        };
    }

    private Unit unitIn(Cell cell) {
        var unit = new Unit(
                random.nextInt(1, 1_000_000),
                "Zo\u00eb",
                random.nextInt(120),
                somewhere(),
                random.nextInt(360),
                null,
                cell,
                random.nextInt(4) == 0,
                random.nextInt(4) == 0 ? "wolf" : Unit.PLAYER,
                random.nextInt(4) == 0 ? Map.of("hp", 3) : Map.of());
        for (int count = random.nextInt(4); count > 0; count--) {
            unit = command().applyTo(unit);
        }
        return random.nextBoolean() ? unit.step() : unit;
    }

    private <T> List<T> some(Supplier<T> maker) {
        return Stream.generate(maker).limit(random.nextInt(3)).toList();
    }

    private Wire.Frame frameRound(Cell centre) {
        var frame = Wire.Frame.newBuilder().setNumber(77).setCentre(WorldCodec.encode(centre));
        frame.getEpochBuilder().setNumber(1);
        frame.getMapBuilder().setCellSize(grid.cellSize());
        for (Cell cell : centre.view()) {
            frame.addBlocks(WorldCodec.encode(new CellBlock(
                    cell,
                    some(this::command),
                    some(() -> random.nextInt(99_999)),
                    some(() -> new CellBlock.Crossing(
                            random.nextInt(99_999), cell.view().get(random.nextInt(9)))),
                    some(() -> unitIn(cell)),
                    OptionalInt.of(random.nextInt()))));
            frame.addSnapshots(WorldCodec.encode(cell, some(() -> unitIn(cell))));
        }
        return frame.build();
    }

    @Test
    void anyFrameComesOutAsItWentIn() {
        for (int round = 0; round < 300; round++) {
            Wire.Frame frame =
                    frameRound(new Cell(random.nextInt(-3_000, 3_000) / (1 + round % 2 * 999), random.nextInt(-3, 3)));

            assertEquals(
                    frame,
                    new FrameUnpacker()
                            .unpack(new FramePacker(grid).messageOf(frame))
                            .toWire());
        }
    }

    @Test
    void theManualsExampleHolds() {
        var walk = new Command.Walk(7, List.of(new Position(50_000, 10_000)), Motion.WALKING_SPEED);
        var frame = Wire.Frame.newBuilder()
                .addBlocks(WorldCodec.encode(
                        new CellBlock(new Cell(1, 0), List.of(walk), List.of(), List.of(), OptionalInt.empty())));

        assertEquals(
                "7a 06 01 07 a0 0f df 2e",
                HexFormat.ofDelimiter(" ")
                        .formatHex(
                                new FramePacker(grid).messageOf(frame.build()).toByteArray()));
    }

    @Test
    void changedBytesAreReadOrRefusedAsNonsense() {
        int refused = 0;
        for (int round = 0; round < 1_000; round++) {
            Wire.ServerMessage.Builder message =
                    new FramePacker(grid).messageOf(frameRound(new Cell(0, 0))).toBuilder();
            byte[] packed = message.getFrame().getPacked().toByteArray();
            packed[random.nextInt(packed.length)] = (byte) random.nextInt();
            message.getFrameBuilder().setPacked(ByteString.copyFrom(packed));
            try {
                new FrameUnpacker().unpack(message.build());
            } catch (IllegalArgumentException nonsense) {
                refused++;
            }
        }
        assertTrue(refused > 100, refused + " were refused");
    }
}
