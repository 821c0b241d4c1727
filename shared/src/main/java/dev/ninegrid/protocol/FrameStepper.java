package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies a frame to the units and the header that a client or a replay holds. Its maps are read-only. */
public final class FrameStepper {
    private FrameStepper() {}

    public static List<CellBlock> blocksOf(Wire.Frame frame) {
        return frame.getBlocksList().stream().map(WorldCodec::decode).toList();
    }

    /**
     * Returns the units after one frame, in the cells that stay in view.
     *
     * @param centre of the view after the frame; null for a whole zone
     */
    public static Map<Integer, Unit> stepped(Map<Integer, Unit> units, @Nullable Cell centre, List<CellBlock> blocks) {
        UnitTable.Editor next = UnitTable.of(units).edit();
        for (CellBlock block : blocks) {
            for (Command command : block.commands()) {
                next.replace(command.unitId(), command::applyTo);
            }
        }
        next.replaceAll(Unit::step);
        for (CellBlock block : blocks) {
            for (CellBlock.Crossing crossing : block.crossings()) {
                next.replace(crossing.unitId(), unit -> unit.inCell(crossing.to()));
            }
        }
        if (centre != null) {
            next.removeIf(unit -> !centre.sees(unit.cell()));
        }
        return withArrivalsAndLeaves(next, blocks);
    }

    /** Returns the units after the blocks' leaves and arrivals. */
    public static Map<Integer, Unit> withArrivalsAndLeaves(Map<Integer, Unit> units, List<CellBlock> blocks) {
        return withArrivalsAndLeaves(UnitTable.of(units).edit(), blocks);
    }

    private static UnitTable withArrivalsAndLeaves(UnitTable.Editor units, List<CellBlock> blocks) {
        var arrivals = new ArrayList<Unit>();
        for (CellBlock block : blocks) {
            block.leaves().forEach(units::remove);
            arrivals.addAll(block.arrivals());
        }
        return units.finish().with(arrivals);
    }

    /** Returns the units with those of the frame's snapshots. */
    public static Map<Integer, Unit> withSnapshots(Map<Integer, Unit> units, DecodedFrame frame) {
        var added = new ArrayList<Unit>();
        frame.snapshots().forEach(snapshot -> added.addAll(snapshot.units()));
        return UnitTable.of(units).with(added);
    }

    public static List<Wire.Snapshot> snapshotsOf(Collection<Unit> units) {
        return byCell(units).entrySet().stream()
                .map(cell -> WorldCodec.encode(cell.getKey(), cell.getValue()))
                .toList();
    }

    public static Map<Cell, List<Unit>> byCell(Collection<Unit> units) {
        return units.stream().collect(Collectors.groupingBy(Unit::cell, LinkedHashMap::new, Collectors.toList()));
    }

    /** Merges a frame's header fields. Protobuf's own merge would keep an old value where the new one is zero. */
    public static void mergeHeader(Wire.Frame.Builder header, Wire.Frame update) {
        if (update.hasEpoch()) {
            header.setEpoch(update.getEpoch())
                    .clearTint()
                    .clearAttributes()
                    .clearItems()
                    .clearCooldowns()
                    .clearQuests()
                    .clearParty()
                    .clearLeaving();
        }
        if (update.hasMap()) {
            header.setMap(update.getMap());
        }
        if (update.hasTint()) {
            header.setTint(update.getTint());
        }
        if (update.hasCentre()) {
            header.setCentre(update.getCentre());
        }
        if (update.hasInput()) {
            header.setInput(update.getInput());
        }
        if (update.hasAttributes()) {
            header.setAttributes(update.getAttributes());
        }
        if (update.hasItems()) {
            header.setItems(update.getItems());
        }
        if (update.hasCooldowns()) {
            header.setCooldowns(update.getCooldowns());
        }
        if (update.hasQuests()) {
            header.setQuests(update.getQuests());
        }
        if (update.hasParty()) {
            header.setParty(update.getParty());
        }
        header.setLeaving(header.getLeaving() || update.getLeaving());
    }
}
