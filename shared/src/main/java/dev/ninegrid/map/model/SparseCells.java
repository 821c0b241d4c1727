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

/** A tile layer's values, zero where it is empty, in blocks so that empty stretches cost nothing. */
public final class SparseCells {
    /** Tiled keeps blocks of this size too, and an infinite map's extent is that of its blocks. */
    private static final int SIDE = 16;

    public static final int PER_BLOCK = SIDE * SIDE;

    public interface CellValueVisitor {
        void visit(int column, int row, int value);
    }

    private static final class CellPage {
        final int column;
        final int row;
        final int[] values = new int[PER_BLOCK];

        CellPage(int column, int row) {
            this.column = column;
            this.row = row;
        }
    }

    private final Map<Integer, CellPage> blocks = new HashMap<>();
    private final Rectangle extent = new Rectangle(0, 0, -1, -1);

    private static int key(int column, int row) {
        return Math.floorDiv(row, SIDE) * 8_209 + Math.floorDiv(column, SIDE);
    }

    private static int index(int column, int row) {
        return Math.floorMod(row, SIDE) * SIDE + Math.floorMod(column, SIDE);
    }

    /** For readers only: sets a row of values from the given cell eastward. */
    public void setRow(int column, int row, int[] values) {
        CellPage block = null;
        for (int i = 0; i < values.length; i++) {
            int at = column + i;
            if (values[i] != 0) {
                if (block == null || at >= block.column + SIDE) {
                    block = blocks.computeIfAbsent(key(at, row), key -> newBlock(at, row));
                }
                block.values[index(at, row)] = values[i];
            }
        }
    }

    /** Only while the layer is being made. */
    public void set(int column, int row, int value) {
        if (value != 0) {
            blocks.computeIfAbsent(key(column, row), key -> newBlock(column, row)).values[index(column, row)] = value;
        }
    }

    private CellPage newBlock(int column, int row) {
        var block = new CellPage(column & -SIDE, row & -SIDE);
        extent.add(new Rectangle(block.column, block.row, SIDE, SIDE));
        return block;
    }

    /** The cell must lie within {@link #extent}. */
    public int get(int column, int row) {
        CellPage block = blocks.get(key(column, row));
        return block == null ? 0 : block.values[index(column, row)];
    }

    public int blockCount() {
        return blocks.size();
    }

    /** In cells; empty when no cell is set. */
    public Rectangle extent() {
        return new Rectangle(extent);
    }

    /** Rectangles of whole blocks that together hold every cell that is set, from the north-west. */
    public List<Rectangle> chunks() {
        List<Rectangle> chunks = new ArrayList<>();
        for (List<CellPage> strip : strips()) {
            Rectangle run = null;
            for (CellPage block : strip) {
                if (run != null && run.x + run.width == block.column && run.width + SIDE <= MapLimits.SIDE_TILES) {
                    run.width += SIDE;
                } else {
                    run = new Rectangle(block.column, block.row, SIDE, SIDE);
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
            CellPage block = Objects.requireNonNull(blocks.get(key(chunk.x + x, chunk.y)));
            for (int y = 0; y < SIDE; y++) {
                System.arraycopy(block.values, y * SIDE, values, y * chunk.width + x, SIDE);
            }
        }
        return values;
    }

    /** The blocks of each row of blocks, from the north-west. */
    private Collection<List<CellPage>> strips() {
        SortedMap<Integer, List<CellPage>> strips = new TreeMap<>();
        blocks.values().stream()
                .sorted(Comparator.comparingInt(block -> block.column))
                .forEach(block -> strips.computeIfAbsent(block.row, row -> new ArrayList<>())
                        .add(block));
        return strips.values();
    }

    /** Visits the cells that are set, row by row from the north-west. */
    public void forEach(CellValueVisitor visitor) {
        for (List<CellPage> strip : strips()) {
            for (int y = 0; y < SIDE; y++) {
                for (CellPage block : strip) {
                    for (int x = 0; x < SIDE; x++) {
                        int value = block.values[y * SIDE + x];
                        if (value != 0) {
                            visitor.visit(block.column + x, block.row + y, value);
                        }
                    }
                }
            }
        }
    }
}
