package dev.ninegrid.client.sync;

import dev.ninegrid.client.MapInfo;
import dev.ninegrid.move.InputAck;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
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
        TintFade tint,
        Map<Integer, Unit> units,
        InputAck ack,
        PrivateState privateState,
        QuestAndPartyState questsAndParty) {

    public Replica {
        if (!units.containsKey(selfId)) {
            throw new IllegalArgumentException("a frame without the player's own unit");
        }
    }

    public static Replica first(DecodedFrame frame) {
        return first(frame.header(), FrameStepper.withSnapshots(Map.of(), frame));
    }

    public static Replica first(Wire.Frame header, Map<Integer, Unit> units) {
        return new Replica(
                header.getNumber(),
                header.getEpoch().getNumber(),
                header.getEpoch().getUnit(),
                decode(header.getMap()),
                header.getMap(),
                WorldCodec.decodeCell(header.getCentre()),
                tintIn(header, TintFade.NONE),
                units,
                MoveCodec.decode(header.getInput()),
                PrivateState.NONE.after(header),
                QuestAndPartyState.NONE.after(header));
    }

    public Replica next(DecodedFrame next) {
        Wire.Frame header = next.header();
        if (!header.hasEpoch() && !isFollowedBy(header)) {
            throw new IllegalArgumentException("frame " + header.getNumber() + " straight after frame " + frame);
        }
        return after(header, FrameStepper.withSnapshots(header.hasEpoch() ? Map.of() : stepped(next), next));
    }

    /** Returns this replica updated with a frame's header and the resulting units. */
    Replica after(Wire.Frame header, Map<Integer, Unit> newUnits) {
        return new Replica(
                header.getNumber(),
                header.hasEpoch() ? header.getEpoch().getNumber() : epoch,
                header.hasEpoch() ? header.getEpoch().getUnit() : selfId,
                header.hasMap() ? decode(header.getMap()) : map,
                header.hasMap() ? header.getMap() : manifest,
                centreIn(header),
                tintIn(header, header.hasEpoch() ? TintFade.NONE : tint),
                newUnits,
                header.hasInput() ? MoveCodec.decode(header.getInput()) : ack,
                privateState.after(header),
                questsAndParty.after(header));
    }

    private static TintFade tintIn(Wire.Frame header, TintFade otherwise) {
        return header.hasTint() ? WorldCodec.decode(header.getTint()) : otherwise;
    }

    /** Whether the frame directly follows this one, on the same map. */
    boolean isFollowedBy(Wire.Frame header) {
        return header.getNumber() == frame + 1 && !header.hasMap();
    }

    /** The units after stepping through the next frame, in the cells that stay in view. */
    Map<Integer, Unit> stepped(DecodedFrame next) {
        return FrameStepper.stepped(units, centreIn(next.header()), next.blocks());
    }

    /** Encodes the whole replica, except the map, as one frame. */
    public Wire.Frame keyframe(boolean borrowed) {
        var wire = Wire.Frame.newBuilder()
                .setNumber(frame)
                .setCentre(WorldCodec.encode(centre))
                .setTint(WorldCodec.encode(tint))
                .setInput(MoveCodec.encode(ack))
                .setLeaving(privateState.leaving())
                .addAllSnapshots(FrameStepper.snapshotsOf(units.values()));
        wire.getEpochBuilder().setNumber(epoch).setUnit(selfId).setBorrowed(borrowed);
        wire.getAttributesBuilder().putAllByName(AttributeCodec.encode(privateState.attributes()));
        wire.getItemsBuilder().putAllByName(privateState.items());
        wire.getCooldownsBuilder().putAllByName(privateState.cooldowns());
        if (!questsAndParty.quests().isEmpty()) {
            wire.setQuests(questsAndParty.sentQuests());
        }
        if (!questsAndParty.party().isEmpty()) {
            wire.setParty(questsAndParty.sentParty());
        }
        return wire.build();
    }

    /** Returns a copy with one unit changed. If the change returns null, the unit is removed. */
    Replica with(int unitId, UnaryOperator<Unit> change) {
        var changed = new HashMap<>(units);
        changed.computeIfPresent(unitId, (id, unit) -> change.apply(unit));
        return after(Wire.Frame.newBuilder().setNumber(frame).build(), changed);
    }

    public int checksumOf(Cell cell) {
        var inCell = new ArrayList<Unit>();
        for (Unit unit : units.values()) {
            if (unit.cell().equals(cell)) {
                inCell.add(unit);
            }
        }
        return CellChecksum.of(inCell);
    }

    private Cell centreIn(Wire.Frame header) {
        return header.hasCentre() ? WorldCodec.decodeCell(header.getCentre()) : centre;
    }

    private static MapInfo decode(Wire.MapInfo wire) {
        Wire.Point min = wire.getMin();
        Wire.Point max = wire.getMax();
        return new MapInfo(
                UntrustedText.clean(wire.getName()),
                new Bounds(min.getX(), min.getY(), max.getX(), max.getY()),
                new CellGrid(wire.getCellSize()),
                wire.getRevision(),
                wire.getZone(),
                wire.getInstance(),
                UntrustedText.clean(wire.getTitle().isEmpty() ? wire.getName() : wire.getTitle()),
                UntrustedText.clean(wire.getMusic()),
                wire.getTint().matches("#\\p{XDigit}{6}") ? wire.getTint() : "");
    }
}
