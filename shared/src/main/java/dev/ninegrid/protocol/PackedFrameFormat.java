package dev.ninegrid.protocol;

import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;

/**
 * The numbers of frame sync's packed form, which docs/protocol.md describes. An item's first byte is 9 × its kind + its
 * cell's slot.
 */
final class PackedFrameFormat {
    static final int SLOTS = 9;
    static final int MOST_WAYPOINTS = 4;

    /** WALK and EXTEND are each the first of four kinds, for one to four waypoints. */
    static final int WALK = 0;

    static final int EXTEND = 4;
    static final int STOP = 8;
    static final int COMMAND = 9;
    static final int LEAVE = 10;
    static final int CHECKSUM = 11;
    static final int ARRIVAL = 12;
    static final int SNAPSHOT = 13;

    /** Plus the slot of the cell that the unit goes to. */
    static final int CROSSING = 14;

    // A unit's shape is four times its number of waypoints, plus these.
    static final int HAS_EXTRAS = 1;
    static final int HAS_POSE = 2;

    /** A coordinate has this many bits in its first two bytes, which is 16 tiles either way. */
    static final int SHORT_BITS = 15;

    private PackedFrameFormat() {}

    /** No two cells of one view share a slot, so an item means the same in every view. */
    static int slotOf(Cell cell) {
        return Math.floorMod(cell.x(), 3) + 3 * Math.floorMod(cell.y(), 3);
    }

    static Cell cellIn(int slot, Cell centre) {
        return new Cell(
                centre.x() - 1 + Math.floorMod(slot % 3 - centre.x() + 1, 3),
                centre.y() - 1 + Math.floorMod(slot / 3 - centre.y() + 1, 3));
    }

    static Position middleOf(Cell cell, CellGrid grid) {
        return new Position(
                cell.x() * grid.cellSize() + grid.cellSize() / 2, cell.y() * grid.cellSize() + grid.cellSize() / 2);
    }

    static int facingOf(Motion motion) {
        return Facing.toward(motion.from(), motion.next(), 0);
    }
}
