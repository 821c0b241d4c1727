package dev.ninegrid.nav.obstacle;

import static dev.ninegrid.nav.geometry.PlaneMath.x;
import static dev.ninegrid.nav.geometry.PlaneMath.y;

import dev.ninegrid.world.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A uniform grid that lists the obstacles whose bounding boxes touch each cell. The outermost cells extend without end.
 * Immutable: a change copies the rows that it touches, and shares the others.
 */
final class ObstacleGrid {
    /** Cells are at least 4.096 tiles wide. */
    private static final int MIN_SHIFT = 12;

    private static final int MAX_CELLS_PER_SIDE = 128;

    private final Bounds bounds;
    private final int shift;
    private final int lastColumn;

    /** By row and column. Each cell is sorted by position, so no query depends on the order of changes. */
    private final Obstacle[][][] cells;

    private ObstacleGrid(Bounds bounds, int shift, Obstacle[][][] cells) {
        this.bounds = bounds;
        this.shift = shift;
        this.cells = cells;
        lastColumn = cells[0].length - 1;
    }

    static ObstacleGrid empty(Bounds bounds) {
        int shift = MIN_SHIFT;
        while (Math.max(bounds.width(), bounds.height()) >> shift >= MAX_CELLS_PER_SIDE) {
            shift++;
        }
        var row = new Obstacle[(bounds.width() >> shift) + 1][];
        Arrays.fill(row, new Obstacle[0]);
        var cells = new Obstacle[(bounds.height() >> shift) + 1][][];
        Arrays.fill(cells, row);
        return new ObstacleGrid(bounds, shift, cells);
    }

    ObstacleGrid with(Obstacle obstacle) {
        return changed(obstacle.outline, cell -> {
            Obstacle[] larger = Arrays.copyOf(cell, cell.length + 1);
            int at = cell.length;
            for (; at > 0 && Obstacle.BY_POSITION.compare(cell[at - 1], obstacle) > 0; at--) {
                larger[at] = cell[at - 1];
            }
            larger[at] = obstacle;
            return larger;
        });
    }

    ObstacleGrid without(Obstacle obstacle) {
        return changed(obstacle.outline, cell -> {
            var smaller = new Obstacle[cell.length - 1];
            int kept = 0;
            for (Obstacle other : cell) {
                if (other.slot != obstacle.slot) {
                    smaller[kept++] = other;
                }
            }
            return smaller;
        });
    }

    private ObstacleGrid changed(BoxOutline area, UnaryOperator<Obstacle[]> change) {
        Obstacle[][][] copy = cells.clone();
        for (int row = row(area.minY); row <= row(area.maxY); row++) {
            copy[row] = cells[row].clone();
            for (int column = column(area.minX); column <= column(area.maxX); column++) {
                copy[row][column] = change.apply(cells[row][column]);
            }
        }
        return new ObstacleGrid(bounds, shift, copy);
    }

    /** The obstacles of the point's cell. The caller must not change the array. */
    Obstacle[] around(long point) {
        return cells[row(y(point))][column(x(point))];
    }

    /**
     * Tests the obstacles whose bounding boxes touch the segment, roughly from a to b, until one passes. An obstacle
     * may be tested more than once.
     */
    boolean anyAlong(long a, long b, Predicate<Obstacle> test) {
        int lastRow = row(y(b));
        int rowStep = y(b) >= y(a) ? 1 : -1;
        int columnStep = x(b) >= x(a) ? 1 : -1;
        double slope = y(a) == y(b) ? 0 : (double) (x(b) - x(a)) / (y(b) - y(a));
        int enteredAt = x(a);
        for (int row = row(y(a)); ; row += rowStep) {
            int border = bounds.minY() + ((rowStep > 0 ? row + 1 : row) << shift);
            int leftAt = row == lastRow ? x(b) : x(a) + (int) (slope * (border - y(a)));
            int end = column(leftAt + columnStep) + columnStep;
            Obstacle[][] rowCells = cells[row];
            for (int column = column(enteredAt - columnStep); column != end; column += columnStep) {
                for (Obstacle obstacle : rowCells[column]) {
                    if (obstacle.outline.isNear(a, b) && test.test(obstacle)) {
                        return true;
                    }
                }
            }
            if (row == lastRow) {
                return false;
            }
            enteredAt = leftAt;
        }
    }

    /** Visits once each obstacle whose bounding box touches the rectangle. */
    void forEachIn(int minX, int minY, int maxX, int maxY, Consumer<Obstacle> visitor) {
        for (int row = row(minY); row <= row(maxY); row++) {
            for (int column = column(minX); column <= column(maxX); column++) {
                for (Obstacle obstacle : cells[row][column]) {
                    BoxOutline outline = obstacle.outline;
                    if (outline.minX <= maxX
                            && outline.maxX >= minX
                            && outline.minY <= maxY
                            && outline.maxY >= minY
                            && row == row(Math.max(minY, outline.minY))
                            && column == column(Math.max(minX, outline.minX))) {
                        visitor.accept(obstacle);
                    }
                }
            }
        }
    }

    /** The other obstacles that have a point in common with this one. */
    List<Obstacle> touching(Obstacle obstacle) {
        var found = new ArrayList<Obstacle>();
        BoxOutline outline = obstacle.outline;
        forEachIn(outline.minX, outline.minY, outline.maxX, outline.maxY, other -> {
            if (other.slot != obstacle.slot && outline.touches(other.outline)) {
                found.add(other);
            }
        });
        return found;
    }

    int cellSize() {
        return 1 << shift;
    }

    private int column(int x) {
        return Math.max(0, Math.min(lastColumn, (x - bounds.minX()) >> shift));
    }

    private int row(int y) {
        return Math.max(0, Math.min(cells.length - 1, (y - bounds.minY()) >> shift));
    }
}
