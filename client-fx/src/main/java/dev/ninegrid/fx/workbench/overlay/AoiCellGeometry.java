package dev.ninegrid.fx.workbench.overlay;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import javafx.scene.paint.Color;

/** The geometry of the AOI cells around a view, for the tools that draw them. */
public final class AoiCellGeometry {
    private static final int MAX_LINES = 64;

    private AoiCellGeometry() {}

    /** Draws the borders of the map's cells and of those in view. On a very large grid, draws only the nearest. */
    public static void drawBorders(ShapeRenderer shapes, View view, Color color) {
        CellGrid grid = view.map().grid();
        Bounds cells = cellRange(view, MAX_LINES);
        int size = grid.cellSize();
        for (int x = cells.minX(); x <= cells.maxX() + 1; x++) {
            shapes.line(
                    new Position(x * size, cells.minY() * size),
                    new Position(x * size, (cells.maxY() + 1) * size),
                    color,
                    1);
        }
        for (int y = cells.minY(); y <= cells.maxY() + 1; y++) {
            shapes.line(
                    new Position(cells.minX() * size, y * size),
                    new Position((cells.maxX() + 1) * size, y * size),
                    color,
                    1);
        }
    }

    /** The range of cell indices that are in view or on the map, limited to a number of cells from the player's. */
    static Bounds cellRange(View view, int reach) {
        CellGrid grid = view.map().grid();
        Bounds map = view.map().bounds();
        Cell first = grid.cellAt(new Position(map.minX(), map.minY()));
        Cell last = grid.cellAt(new Position(map.maxX() - 1, map.maxY() - 1));
        Cell centre = view.centre();
        return new Bounds(
                Math.max(centre.x() - reach, Math.min(first.x(), centre.x() - 1)),
                Math.max(centre.y() - reach, Math.min(first.y(), centre.y() - 1)),
                Math.min(centre.x() + reach, Math.max(last.x(), centre.x() + 1)),
                Math.min(centre.y() + reach, Math.max(last.y(), centre.y() + 1)));
    }

    static boolean seesWholeMap(View view) {
        Bounds aoi = aoiBounds(view);
        Bounds map = view.map().bounds();
        return aoi.contains(new Position(map.minX(), map.minY())) && aoi.contains(new Position(map.maxX(), map.maxY()));
    }

    public static Bounds aoiBounds(View view) {
        Bounds mine = view.map().grid().boundsOf(view.centre());
        int size = mine.width();
        return new Bounds(mine.minX() - size, mine.minY() - size, mine.maxX() + size, mine.maxY() + size);
    }
}
