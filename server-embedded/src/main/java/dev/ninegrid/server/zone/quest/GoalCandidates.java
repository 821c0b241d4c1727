package dev.ninegrid.server.zone.quest;

import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The units of one kind or name. Their positions are copied into arrays once a frame, since many players scan them and
 * reaching each through its entity would miss the CPU's cache.
 */
final class GoalCandidates {
    private final List<Entity> units = new ArrayList<>();
    private int[] xs = new int[0];
    private int[] ys = new int[0];
    private long copiedInFrame = -1;

    /** Call only before the first search. */
    void add(Entity unit) {
        units.add(unit);
    }

    @Nullable
    Entity nearest(Position from, long frame, Predicate<Entity> wanted) {
        if (frame != copiedInFrame) {
            copyPositions();
            copiedInFrame = frame;
        }
        Entity best = null;
        long shortest = Long.MAX_VALUE;
        for (int index = 0; index < xs.length; index++) {
            long across = (long) xs[index] - from.x();
            long down = (long) ys[index] - from.y();
            long squared = across * across + down * down;
            if (squared < shortest && wanted.test(units.get(index))) {
                best = units.get(index);
                shortest = squared;
            }
        }
        return best;
    }

    private void copyPositions() {
        if (xs.length != units.size()) {
            xs = new int[units.size()];
            ys = new int[units.size()];
        }
        for (int index = 0; index < xs.length; index++) {
            Position position = units.get(index).unit().position();
            xs[index] = position.x();
            ys[index] = position.y();
        }
    }
}
