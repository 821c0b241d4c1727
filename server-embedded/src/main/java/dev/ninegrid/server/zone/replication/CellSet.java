package dev.ninegrid.server.zone.replication;

import dev.ninegrid.world.Cell;
import io.netty.util.collection.LongObjectHashMap;
import java.util.function.Consumer;

/**
 * The centres of some views. Each frame adds one for every player, so it keeps them as bits, in blocks of 8 by 8 cells,
 * and has no object for each.
 */
final class CellSet {
    private static final int SHIFT = 3;
    private static final int MASK = (1 << SHIFT) - 1;

    /** Odd, so distinct blocks keep distinct keys. It spreads neighbours over the hash table. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final LongObjectHashMap<Block> blocks = new LongObjectHashMap<>();

    interface CellFilter {
        boolean accepts(int x, int y);
    }

    private static final class Block {
        final int left;
        final int top;
        long bits;

        Block(int left, int top) {
            this.left = left;
            this.top = top;
        }
    }

    void add(int x, int y) {
        long key = keyOf(x, y);
        Block block = blocks.get(key);
        if (block == null) {
            block = new Block(x & ~MASK, y & ~MASK);
            blocks.put(key, block);
        }
        block.bits |= bitOf(x, y);
    }

    /** Whether the cell is in any of the views. */
    boolean sees(int column, int row) {
        for (int y = row - 1; y <= row + 1; y++) {
            for (int x = column - 1; x <= column + 1; x++) {
                Block block = blocks.get(keyOf(x, y));
                if (block != null && (block.bits & bitOf(x, y)) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Visits the cells in the views that the filter accepts. It may visit a cell more than once. */
    void forEachInView(CellFilter filter, Consumer<Cell> visitor) {
        for (Block block : blocks.values()) {
            for (int y = block.top - 1; y <= block.top + MASK + 1; y++) {
                for (int x = block.left - 1; x <= block.left + MASK + 1; x++) {
                    if (filter.accepts(x, y) && sees(x, y)) {
                        visitor.accept(new Cell(x, y));
                    }
                }
            }
        }
    }

    private static long keyOf(int x, int y) {
        return (((long) (x >> SHIFT) << Integer.SIZE) + (y >> SHIFT)) * SCATTER;
    }

    private static long bitOf(int x, int y) {
        return 1L << (((y & MASK) << SHIFT) + (x & MASK));
    }
}
