package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Rows and columns of rectangles. */
public record OrthogonalGrid(int tileWidth, int tileHeight, boolean leftward, boolean upward) implements TileGrid {
    @Override
    public double left(int column, int row) {
        return (double) column * tileWidth;
    }

    @Override
    public double top(int column, int row) {
        return (double) row * tileHeight;
    }

    @Override
    public List<Point2D> corners() {
        return ScreenOutline.points(0, 0, tileWidth, 0, tileWidth, tileHeight, 0, tileHeight);
    }

    @Override
    public Rectangle screenBounds(Rectangle cells) {
        return new Rectangle(
                cells.x * tileWidth, cells.y * tileHeight, cells.width * tileWidth, cells.height * tileHeight);
    }

    @Override
    public AffineTransform screenToWorld() {
        return AffineTransform.getScaleInstance(1.0 / tileWidth, 1.0 / tileHeight);
    }

    @Override
    public void visit(Rectangle2D area, Rectangle cells, CellVisitor visitor) {
        Rectangle range =
                screenToWorld().createTransformedShape(area).getBounds().intersection(cells);
        for (int y = 0; y < range.height; y++) {
            for (int x = 0; x < range.width; x++) {
                visitor.visit(
                        range.x + (leftward ? range.width - 1 - x : x), range.y + (upward ? range.height - 1 - y : y));
            }
        }
    }
}
