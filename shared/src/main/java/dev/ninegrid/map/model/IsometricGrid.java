package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Diamonds: columns run down to the right, and rows down to the left. */
public record IsometricGrid(int tileWidth, int tileHeight, int rows) implements TileGrid {
    private int originX() {
        return rows * tileWidth / 2;
    }

    @Override
    public double left(int column, int row) {
        return originX() + (column - row - 1) * (tileWidth / 2.0);
    }

    @Override
    public double top(int column, int row) {
        return (column + row) * (tileHeight / 2.0);
    }

    @Override
    public List<Point2D> corners() {
        double x = tileWidth / 2.0;
        double y = tileHeight / 2.0;
        return ScreenOutline.points(x, 0, tileWidth, y, x, tileHeight, 0, y);
    }

    @Override
    public Rectangle screenBounds(Rectangle cells) {
        int side = cells.width + cells.height;
        return new Rectangle(
                (cells.x - cells.y - cells.height) * tileWidth / 2 + originX(),
                (cells.x + cells.y) * tileHeight / 2,
                Math.max(1, side * tileWidth / 2),
                Math.max(1, side * tileHeight / 2));
    }

    @Override
    public AffineTransform screenToWorld() {
        var transform =
                new AffineTransform(1.0 / tileWidth, -1.0 / tileWidth, 1.0 / tileHeight, 1.0 / tileHeight, 0, 0);
        transform.translate(-originX(), 0);
        return transform;
    }

    /** Tiled saves objects along the two slanted axes, with a tile's height as the length of a cell on both. */
    @Override
    public AffineTransform objectToScreen() {
        double across = tileWidth / 2.0 / tileHeight;
        return new AffineTransform(across, 0.5, -across, 0.5, originX(), 0);
    }

    @Override
    public void visit(Rectangle2D area, Rectangle cells, CellVisitor visitor) {
        // The cells in one horizontal line of the screen have the same sum of column and row, and their difference
        // gives the position in the line.
        int lastColumn = cells.x + cells.width - 1;
        int lastRow = cells.y + cells.height - 1;
        int firstSum = (int) Math.max(cells.x + cells.y, Math.floor(area.getMinY() * 2 / tileHeight) - 1);
        int lastSum = (int) Math.min(lastColumn + lastRow, Math.floor(area.getMaxY() * 2 / tileHeight));
        double leastDifference = (area.getMinX() - originX()) * 2 / tileWidth - 1;
        double mostDifference = (area.getMaxX() - originX()) * 2 / tileWidth + 1;
        for (int sum = firstSum; sum <= lastSum; sum++) {
            int first = (int) Math.max(Math.max(cells.x, sum - lastRow), Math.ceil((sum + leastDifference) / 2));
            int last = (int) Math.min(Math.min(lastColumn, sum - cells.y), Math.floor((sum + mostDifference) / 2));
            for (int column = first; column <= last; column++) {
                visitor.visit(column, sum - column);
            }
        }
    }

    @Override
    public boolean hasDiamondCells() {
        return true;
    }
}
