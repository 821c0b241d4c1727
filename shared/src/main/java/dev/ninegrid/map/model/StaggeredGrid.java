package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * Hexagons or diamonds, with every other row or column shifted by half a cell.
 *
 * <p>As in Tiled since 1.10.1, slanted edges span whole pixels. So the size along the staggered axis is rounded down
 * until it exceeds the side by an even number, and the other size until it is even.
 *
 * @param side the length of a hexagon's two straight sides; zero for diamonds
 */
public record StaggeredGrid(
        int tileWidth, int tileHeight, boolean hexagonal, int side, boolean shiftsColumns, boolean shiftsEven)
        implements TileGrid {

    public StaggeredGrid {
        tileWidth -= (tileWidth - (shiftsColumns ? side : 0)) & 1;
        tileHeight -= (tileHeight - (shiftsColumns ? 0 : side)) & 1;
    }

    /** How far a slanted edge reaches along the staggered axis. */
    private int slant() {
        return ((shiftsColumns ? tileWidth : tileHeight) - side) / 2;
    }

    private int stepX() {
        return shiftsColumns ? slant() + side : tileWidth;
    }

    private int stepY() {
        return shiftsColumns ? tileHeight : slant() + side;
    }

    private boolean isShifted(int index) {
        return ((index & 1) == 0) == shiftsEven;
    }

    @Override
    public double left(int column, int row) {
        return (double) column * stepX() + (!shiftsColumns && isShifted(row) ? tileWidth / 2.0 : 0);
    }

    @Override
    public double top(int column, int row) {
        return (double) row * stepY() + (shiftsColumns && isShifted(column) ? tileHeight / 2.0 : 0);
    }

    @Override
    public List<Point2D> corners() {
        double near = slant();
        double far = near + side;
        double end = far + near;
        double across = shiftsColumns ? tileHeight : tileWidth;
        return ScreenOutline.points(0, across / 2, near, 0, far, 0, end, across / 2, far, across, near, across).stream()
                .<Point2D>map(point -> shiftsColumns ? point : new Point2D.Double(point.getY(), point.getX()))
                .distinct()
                .toList();
    }

    @Override
    public Rectangle screenBounds(Rectangle cells) {
        int moreX = shiftsColumns ? slant() : cells.height > 1 ? tileWidth / 2 : 0;
        int moreY = !shiftsColumns ? slant() : cells.width > 1 ? tileHeight / 2 : 0;
        return new Rectangle(
                cells.x * stepX(), cells.y * stepY(), cells.width * stepX() + moreX, cells.height * stepY() + moreY);
    }

    /**
     * Whatever the tiles' aspect ratio, a hexagon's six neighbours are one tile away in the world, and a diamond is a
     * square.
     */
    @Override
    public AffineTransform screenToWorld() {
        double pitch = hexagonal ? Math.sqrt(3) / 2 : 0.5;
        return AffineTransform.getScaleInstance(
                (shiftsColumns ? pitch : 1) / stepX(), (shiftsColumns ? 1 : pitch) / stepY());
    }

    @Override
    public void visit(Rectangle2D area, Rectangle cells, CellVisitor visitor) {
        Rectangle range = new Rectangle2D.Double(
                        area.getX() / stepX() - 1,
                        area.getY() / stepY() - 1,
                        area.getWidth() / stepX() + 1,
                        area.getHeight() / stepY() + 1)
                .getBounds()
                .intersection(cells);
        for (int y = 0; y < range.height; y++) {
            // The shifted columns of a row lie lower on the screen, so they come after the others.
            for (int pass = 0; pass < (shiftsColumns ? 2 : 1); pass++) {
                for (int x = 0; x < range.width; x++) {
                    if (!shiftsColumns || isShifted(range.x + x) == (pass == 1)) {
                        visitor.visit(range.x + x, range.y + y);
                    }
                }
            }
        }
    }

    @Override
    public boolean hasSquareCells() {
        return false;
    }

    @Override
    public boolean hasDiamondCells() {
        return !hexagonal;
    }

    @Override
    public boolean hasHexagonalCells() {
        return hexagonal;
    }
}
