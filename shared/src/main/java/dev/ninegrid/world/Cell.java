package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One square of the area-of-interest grid. */
@Internal
public record Cell(int x, int y) {
    /** The nine cells that a player in this one sees, row by row. */
    public List<Cell> view() {
        var cells = new ArrayList<Cell>(9);
        for (int row = y - 1; row <= y + 1; row++) {
            for (int column = x - 1; column <= x + 1; column++) {
                cells.add(new Cell(column, row));
            }
        }
        return cells;
    }

    public boolean sees(Cell other) {
        return Math.abs(other.x - x) <= 1 && Math.abs(other.y - y) <= 1;
    }

    // A record's default hash code collides for many cells of a large grid.
    @Override
    public int hashCode() {
        return x * 40_503 + y;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Cell cell && cell.x == x && cell.y == y);
    }

    @Override
    public String toString() {
        return x + "," + y;
    }
}
