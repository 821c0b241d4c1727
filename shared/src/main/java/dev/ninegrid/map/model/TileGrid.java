package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** One of Tiled's orientations: where cells lie on the screen, and how the screen maps onto the ground. */
public sealed interface TileGrid permits OrthogonalGrid, IsometricGrid, StaggeredGrid {
    interface CellVisitor {
        void visit(int column, int row);
    }

    int tileWidth();

    int tileHeight();

    /** The left edge of the box around a cell. */
    double left(int column, int row);

    /** The top edge of the box around a cell. */
    double top(int column, int row);

    /** A cell's corners, from the top left of its box. */
    List<Point2D> corners();

    Rectangle screenBounds(Rectangle cells);

    /** The transform from screen coordinates to world coordinates, in tiles. */
    AffineTransform screenToWorld();

    /** The transform to screen coordinates from the coordinates in which objects are saved. */
    default AffineTransform objectToScreen() {
        return new AffineTransform();
    }

    /** Visits, in Tiled's drawing order, at least those of the cells whose boxes meet an area of the screen. */
    void visit(Rectangle2D area, Rectangle cells, CellVisitor visitor);

    /** Whether cell (c, r) is the world's square from (c, r) to (c + 1, r + 1). */
    default boolean hasSquareCells() {
        return true;
    }

    default boolean hasDiamondCells() {
        return false;
    }

    default boolean hasHexagonalCells() {
        return false;
    }
}
