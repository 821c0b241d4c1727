package dev.ninegrid.map;

import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Outline;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Map;

/** Some of a map's walls, with every convention applied. {@link ClientMap} sends them in this form. */
sealed interface WallGroup {
    List<Shape> shapes();

    /** Walls that repeat from cell to cell, and so take far less room as cells than as shapes. */
    record OfCells(List<Shape> shapes, Layer.Tiles layer, Map<Integer, Blocked> byCellValue) implements WallGroup {}

    record OfShapes(List<Shape> shapes) implements WallGroup {}

    /** Follows from the grid alone, so every reader adds it by itself. */
    record MapEdge(List<Shape> shapes) implements WallGroup {}

    /** What one kind of cell blocks: all of itself, or some outlines, which may be none. */
    record Blocked(boolean wholeCell, List<Outline> outlines) {
        boolean isOpen() {
            return !wholeCell && outlines.isEmpty();
        }
    }
}
