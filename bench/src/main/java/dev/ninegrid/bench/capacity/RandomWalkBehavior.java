package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadBehavior;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.util.random.RandomGenerator;

/** Clicks every 3 s on average, 15 to 30 tiles from its estimated position, so that it is nearly always walking. */
final class RandomWalkBehavior implements LoadBehavior {
    private final Bounds world;
    private final RandomGenerator random;
    private final TrialMeasurements measurements;
    private final boolean timesFrames;
    private Position here = new Position(0, 0);
    private Position goal = here;
    private long pauseMillis;

    RandomWalkBehavior(Bounds world, RandomGenerator random, TrialMeasurements measurements, boolean timesFrames) {
        this.world = world;
        this.random = random;
        this.measurements = measurements;
        this.timesFrames = timesFrames;
        appeared(world);
    }

    Position here() {
        return here;
    }

    @Override
    public boolean readsAtOnce() {
        return timesFrames;
    }

    @Override
    public void appeared(Bounds area) {
        here = world.clamp(
                new Position(random.nextInt(area.minX(), area.maxX()), random.nextInt(area.minY(), area.maxY())));
        goal = here;
    }

    @Override
    public Position nextGoal() {
        double walked = pauseMillis / 1e3 * FrameRate.PER_SECOND * Motion.WALKING_SPEED;
        here = here.toward(goal, Math.min(1, walked / Math.max(1, here.distanceTo(goal))));
        double angle = random.nextDouble(2 * Math.PI);
        double reach = random.nextDouble(15, 30) * Position.PER_TILE;
        goal = new Position(
                mirrored(here.x() + reach * Math.cos(angle), world.maxX()),
                mirrored(here.y() + reach * Math.sin(angle), world.maxY()));
        return goal;
    }

    private static int mirrored(double coordinate, int edge) {
        return (int) (edge - Math.abs(edge - Math.abs(coordinate)));
    }

    @Override
    public long millisToNextClick() {
        pauseMillis = random.nextInt(1_000, 5_000);
        return pauseMillis;
    }

    @Override
    public void sawFrame(long number) {
        if (timesFrames) {
            measurements.frame(number);
        }
    }

    @Override
    public void sawCommand(long nanosSinceClick) {
        if (timesFrames) {
            measurements.command(nanosSinceClick);
        }
    }
}
