package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.rig.Habits;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Clicks within an area, every two seconds on average. */
class Loiterer implements Habits {
    static final Bounds TOWN_SQUARE = new Bounds(55_000, 55_000, 78_000, 78_000);

    private final Bounds haunt;
    private final RandomGenerator random;

    Loiterer(Bounds haunt, long seed) {
        this.haunt = haunt;
        random = new SplittableRandom(seed);
    }

    @Override
    public Position nextGoal() {
        return new Position(random.nextInt(haunt.minX(), haunt.maxX()), random.nextInt(haunt.minY(), haunt.maxY()));
    }

    @Override
    public long millisToNextClick() {
        return random.nextInt(1_000, 3_000);
    }
}
