package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.LoadBehavior;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Clicks within an area, every two seconds on average. */
class AreaWalkBehavior implements LoadBehavior {
    static final Bounds TOWN_SQUARE = new Bounds(55_000, 55_000, 78_000, 78_000);

    private final Bounds haunt;
    private final RandomGenerator random;

    AreaWalkBehavior(Bounds haunt, long seed) {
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
