package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A pack runs from one side of an open field to an agent that stands in its middle. */
final class ChaseScene implements Scene {
    private static final int CHASERS = 30;
    private static final int SECONDS = 10;
    private static final double TILES_TO_KEEP = 1;
    private static final Bounds FIELD = Scene.tiles(0, 0, 64, 64);
    private static final Bounds DEN = Scene.tiles(8, 20, 22, 44);
    private static final Position TARGET = Position.ofTiles(32, 32);

    @Override
    public String title() {
        return "30 chase one";
    }

    @Override
    public String progress() {
        return "tiles from the target";
    }

    @Override
    public SceneRun.Outcome play(Function<SceneLayout, CrowdSimulation> side, long seed) {
        var starts = new ArrayList<>(Scene.scatter(CHASERS, DEN, new Random(seed)));
        starts.add(TARGET);
        var arena = new SceneLayout(FIELD, List.of(), starts);
        try (CrowdSimulation crowd = side.apply(arena)) {
            for (int agent = 0; agent < CHASERS; agent++) {
                crowd.follow(agent, CHASERS, TILES_TO_KEEP);
            }
            var run = new SceneRun(arena, crowd);
            while (run.seconds() < SECONDS) {
                run.step();
            }
            Position target = run.positions().get(CHASERS);
            double distances =
                    run.positions().stream().mapToDouble(target::distanceTo).sum();
            return run.outcome(distances / CHASERS / Position.PER_TILE);
        }
    }
}
