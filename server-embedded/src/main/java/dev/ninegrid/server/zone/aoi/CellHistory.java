package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.world.Cell;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The last few cells that a unit has been in, and since which frame. The workbench uses it to explain visibility. */
public final class CellHistory {
    private static final int KEPT = 16;

    private final Deque<CellVisit> newestFirst = new ArrayDeque<>(1);

    private record CellVisit(long frame, Cell cell) {}

    /** Call when the unit has entered a cell. */
    public void note(long frame, Cell cell) {
        newestFirst.addFirst(new CellVisit(frame, cell));
        if (newestFirst.size() > KEPT) {
            newestFirst.removeLast();
        }
    }

    /** The last frame in which the two units went out of each other's view. */
    public OptionalLong lastSeparationFrom(CellHistory other) {
        return Stream.concat(newestFirst.stream(), other.newestFirst.stream())
                .mapToLong(CellVisit::frame)
                .filter(frame -> sees(other, frame - 1) && !sees(other, frame))
                .max();
    }

    private boolean sees(CellHistory other, long frame) {
        return cellIn(frame)
                .flatMap(cell -> other.cellIn(frame).filter(cell::sees))
                .isPresent();
    }

    private Optional<Cell> cellIn(long frame) {
        return newestFirst.stream()
                .filter(crossing -> crossing.frame() <= frame)
                .findFirst()
                .map(CellVisit::cell);
    }
}
