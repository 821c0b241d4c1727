package dev.ninegrid.map.model;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A tile layer's cell values, which are zero for empty cells. They are stored in square pages, so empty areas take no
 * memory.
 */
public final class SparseCells {
    /** Tiled uses chunks of the same size, and an infinite map's extent is that of its chunks. */
    private static final int SIDE = 16;

    public static final int CELLS_PER_PAGE = SIDE * SIDE;

    public interface CellValueVisitor {
        void visit(int column, int row, int value);
    }

    private static final class CellPage {
        final int column;
        final int row;
        final int[] values = new int[CELLS_PER_PAGE];

        CellPage(int column, int row) {
            this.column = column;
            this.row = row;
        }
    }

    private final Map<Integer, CellPage> pages = new HashMap<>();
    private final Rectangle extent = new Rectangle(0, 0, -1, -1);

    private static int key(int column, int row) {
        return Math.floorDiv(row, SIDE) * 8_209 + Math.floorDiv(column, SIDE);
    }

    private static int index(int column, int row) {
        return Math.floorMod(row, SIDE) * SIDE + Math.floorMod(column, SIDE);
    }

    /** Sets a row of values from the given cell eastward. Call only while the layer is being built. */
    public void setRow(int column, int row, int[] values) {
        CellPage page = null;
        for (int i = 0; i < values.length; i++) {
            int at = column + i;
            if (values[i] != 0) {
                if (page == null || at >= page.column + SIDE) {
                    page = pages.computeIfAbsent(key(at, row), key -> newPage(at, row));
                }
                page.values[index(at, row)] = values[i];
            }
        }
    }

    /** Call only while the layer is being built. */
    public void set(int column, int row, int value) {
        if (value != 0) {
            pages.computeIfAbsent(key(column, row), key -> newPage(column, row)).values[index(column, row)] = value;
        }
    }

    private CellPage newPage(int column, int row) {
        var page = new CellPage(column & -SIDE, row & -SIDE);
        extent.add(new Rectangle(page.column, page.row, SIDE, SIDE));
        return page;
    }

    /** The cell must lie within {@link #extent}. */
    public int get(int column, int row) {
        CellPage page = pages.get(key(column, row));
        return page == null ? 0 : page.values[index(column, row)];
    }

    public int pageCount() {
        return pages.size();
    }

    /** In cells; empty when no cell is set. */
    public Rectangle extent() {
        return new Rectangle(extent);
    }

    /** Returns rectangles of whole pages that together cover every cell that is set, starting in the north-west. */
    public List<Rectangle> chunks() {
        List<Rectangle> chunks = new ArrayList<>();
        for (List<CellPage> strip : strips()) {
            Rectangle run = null;
            for (CellPage page : strip) {
                if (run != null && run.x + run.width == page.column && run.width + SIDE <= MapLimits.SIDE_TILES) {
                    run.width += SIDE;
                } else {
                    run = new Rectangle(page.column, page.row, SIDE, SIDE);
                    chunks.add(run);
                }
            }
        }
        return chunks;
    }

    /** The values of one of the {@link #chunks}, row by row. */
    public int[] values(Rectangle chunk) {
        int[] values = new int[chunk.width * SIDE];
        for (int x = 0; x < chunk.width; x += SIDE) {
            CellPage page = Objects.requireNonNull(pages.get(key(chunk.x + x, chunk.y)));
            for (int y = 0; y < SIDE; y++) {
                System.arraycopy(page.values, y * SIDE, values, y * chunk.width + x, SIDE);
            }
        }
        return values;
    }

    /** The pages grouped into rows, starting in the north-west. */
    private Collection<List<CellPage>> strips() {
        SortedMap<Integer, List<CellPage>> strips = new TreeMap<>();
        pages.values().stream()
                .sorted(Comparator.comparingInt(page -> page.column))
                .forEach(page -> strips.computeIfAbsent(page.row, row -> new ArrayList<>())
                        .add(page));
        return strips.values();
    }

    /** Visits the cells that are set, row by row from the north-west. */
    public void forEach(CellValueVisitor visitor) {
        for (List<CellPage> strip : strips()) {
            for (int y = 0; y < SIDE; y++) {
                for (CellPage page : strip) {
                    for (int x = 0; x < SIDE; x++) {
                        int value = page.values[y * SIDE + x];
                        if (value != 0) {
                            visitor.visit(page.column + x, page.row + y, value);
                        }
                    }
                }
            }
        }
    }
}
