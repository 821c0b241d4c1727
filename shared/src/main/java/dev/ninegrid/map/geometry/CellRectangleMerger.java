package dev.ninegrid.map.geometry;

import java.awt.Rectangle;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins cells, given row by row, into rectangles: first into runs, then each run with an equal one above it. */
final class CellRectangleMerger {
    private final Consumer<Rectangle> finished;

    /** By first column: the rectangle that may still grow downward. */
    private final SortedMap<Integer, Rectangle> open = new TreeMap<>();

    private @Nullable Rectangle run;

    CellRectangleMerger(Consumer<Rectangle> finished) {
        this.finished = finished;
    }

    void add(int column, int row) {
        if (run != null && run.y == row && run.x + run.width == column) {
            run.width++;
        } else {
            endRun();
            run = new Rectangle(column, row, 1, 1);
        }
    }

    void finish() {
        endRun();
        open.values().forEach(finished);
    }

    private void endRun() {
        if (run == null) {
            return;
        }
        Rectangle above = open.get(run.x);
        if (above != null && above.width == run.width && above.y + above.height == run.y) {
            above.height++;
        } else {
            open.put(run.x, run);
            if (above != null) {
                finished.accept(above);
            }
        }
    }
}
