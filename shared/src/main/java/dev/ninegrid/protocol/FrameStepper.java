package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies a frame to the units and the header that a client or a replay holds. */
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
        var next = new HashMap<>(units);
        for (CellBlock block : blocks) {
            for (Command command : block.commands()) {
                next.computeIfPresent(command.unitId(), (id, unit) -> command.applyTo(unit));
            }
        }
        next.replaceAll((id, unit) -> unit.step());
        for (CellBlock block : blocks) {
            for (CellBlock.Crossing crossing : block.crossings()) {
                next.computeIfPresent(crossing.unitId(), (id, unit) -> unit.inCell(crossing.to()));
            }
        }
        if (centre != null) {
            next.values().removeIf(unit -> !centre.sees(unit.cell()));
        }
        return withArrivalsAndLeaves(next, blocks);
    }

    /** Applies the blocks' leaves and arrivals to the given map, and returns it. */
    public static Map<Integer, Unit> withArrivalsAndLeaves(Map<Integer, Unit> units, List<CellBlock> blocks) {
        blocks.forEach(block -> block.leaves().forEach(units::remove));
        blocks.forEach(block -> block.arrivals().forEach(unit -> units.put(unit.id(), unit)));
        return units;
    }

    /** Adds the units of the frame's snapshots to the given map, and returns it. */
    public static Map<Integer, Unit> withSnapshots(Map<Integer, Unit> units, DecodedFrame frame) {
        frame.snapshots().forEach(snapshot -> snapshot.units().forEach(unit -> units.put(unit.id(), unit)));
        return units;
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
