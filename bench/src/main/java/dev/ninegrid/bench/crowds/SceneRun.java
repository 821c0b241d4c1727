package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;

/** Steps a crowd through one scene, and takes the same measurements whichever side moves it. */
final class SceneRun {
    private static final int DIAMETER = 2 * CrowdSimulation.RADIUS;

    private final CrowdSimulation crowd;
    private List<Position> positions;
    private int steps;
    private double closest = DIAMETER;

    /**
     * What a run has shown.
     *
     * @param micros for one agent in one step
     * @param progress as {@link Scene#progress} describes it
     * @param overlap the worst between any two agents after any step, in percent of their diameter
     */
    record Outcome(double micros, double progress, double overlap) {}

    SceneRun(SceneLayout arena, CrowdSimulation crowd) {
        this.crowd = crowd;
        positions = arena.starts();
    }

    List<Position> positions() {
        return positions;
    }

    double seconds() {
        return (double) steps / FrameRate.PER_SECOND;
    }

    void step() {
        positions = crowd.step();
        steps++;
        Position[] westToEast =
                positions.stream().sorted(Comparator.comparingInt(Position::x)).toArray(Position[]::new);
        for (int i = 0; i < westToEast.length; i++) {
            for (int j = i + 1; j < westToEast.length && westToEast[j].x() - westToEast[i].x() < closest; j++) {
                closest = Math.min(closest, westToEast[i].distanceTo(westToEast[j]));
            }
        }
    }

    Outcome outcome(double progress) {
        return new Outcome(crowd.nanos() / 1e3 / steps / positions.size(), progress, 100 * (1 - closest / DIAMETER));
    }
}
