package dev.ninegrid.world;

import dev.ninegrid.Internal;

/** Divides the world into the square cells of the AOI grid. The cell size is in thousandths of a tile. */
@Internal
public record CellGrid(int cellSize) {
    public CellGrid {
        if (cellSize <= 0) {
            throw new IllegalArgumentException("A cell cannot be " + cellSize + " wide; give a positive size.");
        }
    }

    /** How far past its cell's border a unit goes before it changes cell, so that nothing flickers at the border. */
    public int margin() {
        return cellSize / 16;
    }

    /**
     * A player always sees the units within this distance along each axis, wherever in their cells' margins they both
     * stand.
     */
    public int guaranteedViewRange() {
        return cellSize - 2 * margin();
    }

    public Cell cellAt(Position position) {
        return new Cell(Math.floorDiv(position.x(), cellSize), Math.floorDiv(position.y(), cellSize));
    }

    /** The cell of a unit that belonged to {@code current} and now stands at {@code position}. */
    @Internal
    public Cell reassign(Cell current, Position position) {
        return keeps(current.x(), current.y(), position.x(), position.y()) ? current : cellAt(position);
    }

    /** Whether a unit of the cell in that column and row stays in it at a position. */
    public boolean keeps(int column, int row, int x, int y) {
        return withinMargin(column, x) && withinMargin(row, y);
    }

    private boolean withinMargin(int index, int coordinate) {
        long offset = coordinate - (long) index * cellSize;
        return offset >= -margin() && offset < cellSize + margin();
    }

    public Bounds boundsOf(Cell cell) {
        int left = cell.x() * cellSize;
        int top = cell.y() * cellSize;
        return new Bounds(left, top, left + cellSize, top + cellSize);
    }
}
