package dev.ninegrid.bench.crowds;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Agents walk from one room of 40 by 40 tiles to another, through a door that is 3 wide. */
record DoorwayScene(String title, int eastward, int westward) implements Scene {
    private static final Bounds ROOMS = Scene.tiles(0, 0, 81, 40);
    private static final List<Bounds> WALL = List.of(Scene.tiles(40, 0, 41, 18.5), Scene.tiles(40, 21.5, 41, 40));

    // Where agents start and end, which leaves room in front of the door.
    private static final Bounds WEST = Scene.tiles(2, 2, 34, 38);
    private static final Bounds EAST = Scene.tiles(47, 2, 79, 38);

    /** An agent is through once it has left this. */
    private static final Bounds NEAR_THE_WALL = Scene.tiles(38, 0, 43, 40);

    private static final int SECONDS_TO_GIVE_UP = 120;

    @Override
    public String progress() {
        return "s until all are through";
    }

    /** The progress is infinite if some agent never gets through. */
    @Override
    public SceneRun.Outcome play(Function<SceneLayout, CrowdSimulation> side, long seed) {
        var random = new Random(seed);
        var starts = new ArrayList<>(Scene.scatter(eastward, WEST, random));
        starts.addAll(Scene.scatter(westward, EAST, random));
        var goals = new ArrayList<>(Scene.scatter(eastward, EAST, random));
        goals.addAll(Scene.scatter(westward, WEST, random));
        var arena = new SceneLayout(ROOMS, WALL, starts);
        try (CrowdSimulation crowd = side.apply(arena)) {
            for (int agent = 0; agent < goals.size(); agent++) {
                crowd.walkTo(agent, goals.get(agent));
            }
            var run = new SceneRun(arena, crowd);
            while (run.seconds() < SECONDS_TO_GIVE_UP) {
                run.step();
                if (areThrough(run.positions())) {
                    return run.outcome(run.seconds());
                }
            }
            return run.outcome(Double.POSITIVE_INFINITY);
        }
    }

    private boolean areThrough(List<Position> positions) {
        return IntStream.range(0, positions.size())
                .allMatch(agent -> agent < eastward
                        ? positions.get(agent).x() > NEAR_THE_WALL.maxX()
                        : positions.get(agent).x() < NEAR_THE_WALL.minX());
    }
}
