package dev.ninegrid.journal;

import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Unit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts a zone's units and traffic by cell, for the view of the whole zone. */
public final class CellLoadCounter {
    /** Beyond this, units are only counted. */
    private static final int MAX_UNITS_SHOWN = 20_000;

    private CellLoadCounter() {}

    /** Adds the cell loads to a report, given the blocks of the last second. */
    public static void addTo(Wire.ZoneReport.Builder report, Collection<Unit> units, Stream<Wire.Block> blocks) {
        var loads = new LinkedHashMap<Cell, Wire.ZoneReport.CellLoad.Builder>();
        Function<Cell, Wire.ZoneReport.CellLoad.Builder> loadOf = cell -> loads.computeIfAbsent(
                cell, first -> Wire.ZoneReport.CellLoad.newBuilder().setCell(WorldCodec.encode(cell)));
        FrameStepper.byCell(units).forEach((cell, members) -> loadOf.apply(cell).setUnits(members.size()));
        blocks.forEach(block -> {
            Wire.ZoneReport.CellLoad.Builder load = loadOf.apply(new Cell(block.getCellX(), block.getCellY()));
            load.setBytes(load.getBytes() + block.getSerializedSize())
                    .setCommands(load.getCommands() + block.getCommandsCount());
        });
        loads.values().forEach(report::addCells);
        report.setUnits(PoseCodec.encode(
                units.stream().limit(MAX_UNITS_SHOWN).map(Pose::of).toList()));
    }
}
