package dev.ninegrid.client.sync;

import dev.ninegrid.client.MapInfo;
import dev.ninegrid.move.InputAck;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The client's copy of its nine cells at the end of one frame. Its map of units is never changed once it is built. */
public record Replica(
        long frame,
        int epoch,
        int selfId,
        MapInfo map,
        Wire.MapInfo manifest,
        Cell centre,
        Map<Integer, Unit> units,
        InputAck ack,
        PrivateState privateState) {

    public Replica {
        if (!units.containsKey(selfId)) {
            throw new IllegalArgumentException("a frame without the player's own unit");
        }
    }

    static Replica first(Wire.Frame wire) {
        return first(wire, FrameStepper.withSnapshots(new HashMap<>(), wire));
    }

    public static Replica first(Wire.Frame wire, Map<Integer, Unit> units) {
        return new Replica(
                wire.getNumber(),
                wire.getEpoch().getNumber(),
                wire.getEpoch().getUnit(),
                decode(wire.getMap()),
                wire.getMap(),
                WorldCodec.decodeCell(wire.getCentre()),
                units,
                MoveCodec.decode(wire.getInput()),
                PrivateState.NONE.after(wire));
    }

    Replica next(Wire.Frame wire, List<CellBlock> blocks) {
        if (!wire.hasEpoch() && !isFollowedBy(wire)) {
            throw new IllegalArgumentException("frame " + wire.getNumber() + " straight after frame " + frame);
        }
        return after(wire, FrameStepper.withSnapshots(wire.hasEpoch() ? new HashMap<>() : stepped(wire, blocks), wire));
    }

    /** Returns this replica updated with a frame's header and the resulting units. */
    Replica after(Wire.Frame wire, Map<Integer, Unit> newUnits) {
        return new Replica(
                wire.getNumber(),
                wire.hasEpoch() ? wire.getEpoch().getNumber() : epoch,
                wire.hasEpoch() ? wire.getEpoch().getUnit() : selfId,
                wire.hasMap() ? decode(wire.getMap()) : map,
                wire.hasMap() ? wire.getMap() : manifest,
                centreIn(wire),
                newUnits,
                wire.hasInput() ? MoveCodec.decode(wire.getInput()) : ack,
                privateState.after(wire));
    }

    /** Whether the frame directly follows this one, on the same map. */
    boolean isFollowedBy(Wire.Frame wire) {
        return wire.getNumber() == frame + 1 && !wire.hasMap();
    }

    /** The units after stepping through the next frame, in the cells that stay in view. */
    Map<Integer, Unit> stepped(Wire.Frame wire, List<CellBlock> blocks) {
        return FrameStepper.stepped(units, centreIn(wire), blocks);
    }

    /** Encodes the whole replica, except the map, as one frame. */
    public Wire.Frame keyframe(boolean borrowed) {
        var wire = Wire.Frame.newBuilder()
                .setNumber(frame)
                .setCentre(WorldCodec.encode(centre))
                .setInput(MoveCodec.encode(ack))
                .setLeaving(privateState.leaving())
                .addAllSnapshots(FrameStepper.snapshotsOf(units.values()));
        wire.getEpochBuilder().setNumber(epoch).setUnit(selfId).setBorrowed(borrowed);
        wire.getAttributesBuilder().putAllByName(AttributeCodec.encode(privateState.attributes()));
        wire.getItemsBuilder().putAllByName(privateState.items());
        wire.getCooldownsBuilder().putAllByName(privateState.cooldowns());
        return wire.build();
    }

    /** Returns a copy with one unit changed. If the change returns null, the unit is removed. */
    Replica with(int unitId, UnaryOperator<Unit> change) {
        var changed = new HashMap<>(units);
        changed.computeIfPresent(unitId, (id, unit) -> change.apply(unit));
        return after(Wire.Frame.newBuilder().setNumber(frame).build(), changed);
    }

    int checksumOf(Cell cell) {
        return CellChecksum.of(
                units.values().stream().filter(unit -> unit.cell().equals(cell)).toList());
    }

    private Cell centreIn(Wire.Frame wire) {
        return wire.hasCentre() ? WorldCodec.decodeCell(wire.getCentre()) : centre;
    }

    private static MapInfo decode(Wire.MapInfo wire) {
        Wire.Point min = wire.getMin();
        Wire.Point max = wire.getMax();
        return new MapInfo(
                PlayerText.clean(wire.getName()),
                new Bounds(min.getX(), min.getY(), max.getX(), max.getY()),
                new CellGrid(wire.getCellSize()),
                wire.getRevision(),
                wire.getZone(),
                wire.getInstance());
    }
}
