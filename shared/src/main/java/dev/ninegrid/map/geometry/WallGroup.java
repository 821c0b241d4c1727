package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.ScreenOutline;
import dev.ninegrid.map.write.ClientMap;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;

/** Some of a map's walls, with every convention applied. {@link ClientMap} sends them in this form. */
public sealed interface WallGroup {
    List<Shape> shapes();

    /** Walls that repeat from cell to cell, and so take far less room as cells than as shapes. */
    record OfCells(List<Shape> shapes, Layer.Tiles layer, Map<Integer, CellCollision> byCellValue)
            implements WallGroup {}

    record OfShapes(List<Shape> shapes) implements WallGroup {}

    /** Follows from the grid alone, so every reader adds it by itself. */
    record MapEdge(List<Shape> shapes) implements WallGroup {}

    /** What one kind of cell blocks: all of itself, or some outlines, which may be none. */
    record CellCollision(boolean wholeCell, List<ScreenOutline> outlines) {
        public boolean isOpen() {
            return !wholeCell && outlines.isEmpty();
        }
    }
}
