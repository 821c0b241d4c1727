package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.List;
import java.util.OptionalInt;

/**
 * What happened in one AOI cell in one frame.
 *
 * @param commands for the units that began the frame here
 * @param leaves the ids of the units that left the world, or were teleported far away
 * @param crossings the units that went on to a neighbouring cell
 * @param arrivals the units that entered the cell, in their state after the step, except those that the viewer learns
 *     of through a crossing
 * @param checksum of the cell at the end of the frame, in the frames that carry one
 */
@Internal
public record CellBlock(
        Cell cell,
        List<Command> commands,
        List<Integer> leaves,
        List<Crossing> crossings,
        List<Unit> arrivals,
        OptionalInt checksum) {
    public record Crossing(int unitId, Cell to) {}

    public CellBlock {
        commands = List.copyOf(commands);
        leaves = List.copyOf(leaves);
        crossings = List.copyOf(crossings);
        arrivals = List.copyOf(arrivals);
    }

    /** With no crossings. */
    public CellBlock(
            Cell cell, List<Command> commands, List<Integer> leaves, List<Unit> arrivals, OptionalInt checksum) {
        this(cell, commands, leaves, List.of(), arrivals, checksum);
    }
}
