package dev.ninegrid.server.zone;

import dev.ninegrid.world.Cell;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last few cells that a unit has been in, and since when. */
final class Crossings {
    private static final int KEPT = 16;

    private final Deque<Crossing> newestFirst = new ArrayDeque<>(1);

    private @Nullable Cell newest;

    private record Crossing(long frame, Cell cell) {}

    void note(long frame, Cell cell) {
        if (!cell.equals(newest)) {
            newest = cell;
            newestFirst.addFirst(new Crossing(frame, cell));
            if (newestFirst.size() > KEPT) {
                newestFirst.removeLast();
            }
        }
    }

    /** The last frame in which the two went out of each other's view. */
    OptionalLong partingFrom(Crossings other) {
        return Stream.concat(newestFirst.stream(), other.newestFirst.stream())
                .mapToLong(Crossing::frame)
                .filter(frame -> sees(other, frame - 1) && !sees(other, frame))
                .max();
    }

    private boolean sees(Crossings other, long frame) {
        return cellIn(frame)
                .flatMap(cell -> other.cellIn(frame).filter(cell::sees))
                .isPresent();
    }

    private Optional<Cell> cellIn(long frame) {
        return newestFirst.stream()
                .filter(crossing -> crossing.frame() <= frame)
                .findFirst()
                .map(Crossing::cell);
    }
}
