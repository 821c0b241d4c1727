package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.ScreenOutline;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;

/** Some of a map's walls, after all naming conventions have been applied. Clients receive walls in this form. */
public sealed interface WallGroup {
    List<Shape> shapes();

    /** Whether these walls block only walking, and not sight or projectiles. */
    boolean seeThrough();

    /** Walls that repeat from cell to cell, and so take far less room as cells than as shapes. */
    record OfCells(List<Shape> shapes, Layer.Tiles layer, Map<Integer, CellCollision> byCellValue, boolean seeThrough)
            implements WallGroup {}

    record OfShapes(List<Shape> shapes, boolean seeThrough) implements WallGroup {}

    /**
     * The walls along the edge of a staggered map. They depend only on the grid, so each client derives them itself.
     */
    record MapEdge(List<Shape> shapes) implements WallGroup {
        @Override
        public boolean seeThrough() {
            return false;
        }
    }

    /** What one cell value blocks: the whole cell, or the given outlines, of which there may be none. */
    record CellCollision(boolean wholeCell, List<ScreenOutline> outlines) {
        public boolean isOpen() {
            return !wholeCell && outlines.isEmpty();
        }
    }
}
