package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Agents cross an open field. Each gets a new goal anywhere on it, as soon as it is within a tile of its last. */
final class WanderScene implements Scene {
    private static final int AGENTS = 1_000;
    private static final int SECONDS = 20;
    private static final Bounds FIELD = Scene.tiles(0, 0, 128, 128);
    private static final Bounds INSIDE = Scene.tiles(1, 1, 127, 127);

    @Override
    public String title() {
        return "1,000 wander";
    }

    @Override
    public String progress() {
        return "goals reached";
    }

    @Override
    public SceneRun.Outcome play(Function<SceneLayout, CrowdSimulation> side, long seed) {
        var random = new Random(seed);
        var arena = new SceneLayout(FIELD, List.of(), Scene.scatter(AGENTS, INSIDE, random));
        // Each agent has its own generator, so that its goals do not depend on who arrives first.
        List<Random> itineraries = Stream.generate(() -> new Random(random.nextLong()))
                .limit(AGENTS)
                .toList();
        Position[] goals = arena.starts().toArray(Position[]::new);
        int orders = 0;
        try (CrowdSimulation crowd = side.apply(arena)) {
            var run = new SceneRun(arena, crowd);
            while (run.seconds() < SECONDS) {
                for (int agent = 0; agent < AGENTS; agent++) {
                    if (run.positions().get(agent).distanceTo(goals[agent]) < Position.PER_TILE) {
                        goals[agent] = Scene.anywhereIn(INSIDE, itineraries.get(agent));
                        crowd.walkTo(agent, goals[agent]);
                        orders++;
                    }
                }
                run.step();
            }
            return run.outcome(orders - AGENTS);
        }
    }
}
